import { isodata } from './isodata.ts';
import type { GroupingTable, Groups } from './table.ts';
import { Thesaurus } from './thesaurus.ts';

const MAX_ASPECTS = 400;

/**
 * Joins those of a user's leading aspects that are synonyms, under the name of the commonest. A group of the
 * shipped table may gain members but never joins another: a thesaurus is wrong more often than that table.
 */
export function learnGroups(aspects: readonly string[], table: GroupingTable): Groups {
  const names = aspects.slice(0, MAX_ASPECTS);
  const nouns = names.map((name) => name.replace(/[^ ]+$/, (head) => table.lemma(head)));
  const grouped = table.groupedNames();
  return isodata(new Thesaurus().strictCosines(nouns)).flatMap((cluster): Groups => {
    const members = cluster.map((point) => names[point]);
    const name = members.find((member) => grouped.has(member)) ?? members[0];
    const others = members.filter((member) => member !== name && !grouped.has(member));
    return others.length > 0 ? [[name, others.map((member) => table.key(member.split(' ')))]] : [];
  });
}
