import type { Command } from 'commander';
import { DEFAULT_BACKFILL_PAUSE } from '../messages/alert.ts';
import { DIGEST_PERIODS } from '../messages/digest.ts';
import { DEFAULT_CACHE_MB } from '../store/product-cache.ts';
import { withKafkaOptions, withRedisOptions, withTopicOptions } from './kafka-options.ts';
import { DEFAULT_PORT, setting, wholeNumber, withAnalyzerOptions, withRankerOptions } from './options.ts';

/** The parsed values are a `ServiceOptions` and a `DistributedOptions`. */
export function withServiceOptions(command: Command): Command {
  const groups = [
    withServerOptions,
    withSourceOptions,
    withAnalyzerOptions,
    withRankerOptions,
    withWebhookOptions,
    withKafkaOptions,
    withRedisOptions,
    withTopicOptions,
  ];
  for (const addGroup of groups) addGroup(command);
  return command;
}

function withServerOptions(command: Command): Command {
  return command
    .addOption(
      setting('--host <address>', 'where to listen; beyond loopback it needs a token').default('127.0.0.1'),
    )
    .addOption(
      setting('--port <n>', 'where to listen').argParser(wholeNumber(0, 65_535)).default(DEFAULT_PORT),
    )
    .addOption(setting('--read-token <token>', 'a token that may read'))
    .addOption(setting('--write-token <token>', 'a token that may post, delete and read'))
    .addOption(
      setting('--max-backlog <n>', 'answer 429 to posts while more reviews than this wait')
        .argParser(wholeNumber(0))
        .default(50_000),
    )
    .addOption(
      setting('--cache-mb <n>', 'memory for active products, for the ranker and again for queries')
        .argParser(wholeNumber(1))
        .default(DEFAULT_CACHE_MB),
    )
    .addOption(
      setting('--log-level <level>', 'the least that is logged')
        .choices(['debug', 'info', 'warn', 'error'])
        .default('info'),
    );
}

function withSourceOptions(command: Command): Command {
  return command.addOption(
    setting('--sources <file>', 'poll the app stores and folders that this YAML file lists'),
  );
}

function withWebhookOptions(command: Command): Command {
  return command
    .addOption(
      setting('--webhook <url>', 'post alerts here; repeat it, or separate addresses by spaces').argParser(
        (urls, earlier: string[] = []) => [...earlier, ...urls.split(/\s+/).filter(Boolean)],
      ),
    )
    .addOption(
      setting('--public-url <url>', "the dashboard's address, for links in Slack (default: this server's)"),
    )
    .addOption(
      setting('--backfill-pause <seconds>', 'hold alerts until old reviews have stopped coming for this long')
        .argParser(wholeNumber(0, 3600))
        .default(DEFAULT_BACKFILL_PAUSE),
    )
    .addOption(
      setting('--digest <period>', "also post each product's digest of the last week or day").choices(
        DIGEST_PERIODS,
      ),
    )
    .addOption(setting('--webhook-secret <secret>', 'sign each webhook with this'))
    .addOption(
      setting('--webhook-format <name>', "a webhook's body").choices(['json', 'slack']).default('json'),
    );
}
