import { declarationOf, PUBLISHED_TOPICS, type Topic } from './topics.ts';

export interface Finding {
  /** Whether running on would give wrong answers. */
  fatal: boolean;
  text: string;
}

interface Rule {
  fatal?: true;
  unsafe(actual: string, declared: string): boolean;
  harm: string;
}

const differs = (actual: string, declared: string) => actual !== declared;
const KEEPS_TEXT: Rule = {
  unsafe: (actual, declared) => Number(actual) < 0 || Number(actual) > Number(declared),
  harm: 'deleted text stays on the topic for longer than documented',
};

const FOR_EVER = '-1';
const EXPIRES: Rule = {
  fatal: true,
  unsafe: differs,
  harm: 'Kafka would drop messages that are still needed',
};

const EXPIRES_UNREAD: Rule = {
  unsafe: differs,
  harm: 'reviews can expire unread while the analyzers are down',
};

const RULES = new Map<string, Rule>([
  ['cleanup.policy', EXPIRES],
  [
    'message.timestamp.type',
    { unsafe: differs, harm: "producers' clocks decide which undated version of a review is the latest" },
  ],
  [
    'max.message.bytes',
    {
      unsafe: (actual, declared) => Number(actual) < Number(declared),
      harm: 'the largest messages do not fit',
    },
  ],
  [
    'unclean.leader.election.enable',
    { unsafe: differs, harm: "a broker's failure can lose accepted messages" },
  ],
  ['retention.ms', KEEPS_TEXT],
  ['segment.ms', KEEPS_TEXT],
  ['max.compaction.lag.ms', KEEPS_TEXT],
]);

function ruleFor(topic: Topic, setting: string): Rule | undefined {
  if (declarationOf(topic).config[setting] !== FOR_EVER) return RULES.get(setting);
  return topic === 'reviews' ? EXPIRES_UNREAD : EXPIRES;
}

/** Whether a topic is of no use without its declared value of this setting. */
export function isEssential(topic: Topic, setting: string): boolean {
  return ruleFor(topic, setting)?.fatal ?? false;
}

export function auditSettings(name: string, topic: Topic, settings: Map<string, string>): Finding[] {
  return Object.entries(declarationOf(topic).config).flatMap(([setting, declared]) => {
    const rule = ruleFor(topic, setting);
    const actual = settings.get(setting);
    if (actual === undefined || !rule?.unsafe(actual, declared)) return [];
    const text = `The topic ${name} has ${setting}=${actual}, so ${rule.harm}. Set it to ${declared}.`;
    return [{ fatal: rule.fatal ?? false, text }];
  });
}

/** A ranker finds what it published in the partition that has its own partition's number. */
export function auditPartitions(prefix: string, counts: Map<string, number>): Finding[] {
  const expected = counts.get(`${prefix}.opinions`);
  if (expected === undefined) return [];
  return [...PUBLISHED_TOPICS, 'state']
    .map((topic) => `${prefix}.${topic}`)
    .filter((name) => counts.has(name) && counts.get(name) !== expected)
    .map((name) => ({
      fatal: true,
      text:
        `The topic ${name} has ${counts.get(name)} partitions and ${prefix}.opinions has ${expected}. ` +
        'Create them with the same number.',
    }));
}
