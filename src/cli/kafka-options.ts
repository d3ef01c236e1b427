import type { Command } from 'commander';
import {
  DEFAULT_SESSION_SECONDS,
  DEFAULT_TOPIC_PREFIX,
  SASL_MECHANISMS,
} from '../runtime/distributed/options.ts';
import { repeated, setting, wholeNumber } from './options.ts';

/** With those of `withRedisOptions`, the parsed values are a `DistributedOptions`. */
export function withKafkaOptions(command: Command): Command {
  const options = [
    setting('--kafka <brokers>', 'brokers as host:port, separated by commas'),
    setting('--topic-prefix <name>', 'begins the names of topics, groups and keys').default(
      DEFAULT_TOPIC_PREFIX,
    ),
    setting('--partitions <n>', 'for topics that do not exist yet (default: 12)').argParser(
      wholeNumber(1, 1000),
    ),
    setting('--kafka-tls', "use TLS, trusting the system's authorities"),
    setting('--kafka-ca <file>', 'use TLS, trusting this authority'),
    setting('--kafka-cert <file>', "this client's certificate"),
    setting('--kafka-key <file>', "this client's private key"),
    setting('--kafka-sasl <mechanism>', 'how to log in').choices(SASL_MECHANISMS),
    setting('--kafka-username <name>', 'the SASL user, or the OAuth client id'),
    setting('--kafka-password <password>', 'its password or secret; prefer the variable'),
    setting('--kafka-token-url <url>', 'for oauthbearer: where to get tokens'),
    setting('--kafka-scope <scope>', 'the scope to ask for there'),
    setting('--kafka-token-file <file>', 'for oauthbearer: a token that something else keeps fresh'),
    setting('--kafka-extensions <list>', 'for oauthbearer: name=value, separated by commas'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Kafka:'));
  // Commander takes a switch's variable as on whenever it is set.
  return command.on('optionEnv:kafka-tls', () => {
    command.setOptionValue('kafkaTls', !/^(0|false|no|)$/i.test(process.env.ASPECTRANK_KAFKA_TLS ?? ''));
  });
}

/** For the commands that read a topic of the user's own, or its dead letters. */
export function withTopicOptions(command: Command): Command {
  const options = [
    setting('--topic <name>', 'also read reviews from this topic, such as one that Debezium writes'),
    setting('--map <field=column>', 'say which of its columns holds a field; may be repeated').argParser(
      repeated,
    ),
    setting('--scale <min-max>', "its ratings' scale, such as 1-10"),
    setting('--product <id>', 'the product of its rows that name none'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Your own topic:'));
  return command;
}

/** For the commands that may run a role. */
export function withRedisOptions(command: Command): Command {
  const options = [
    setting('--redis <url>', 'redis://[user@]host:port[/db], or rediss:// for TLS'),
    setting('--redis-password <password>', "the user's password; prefer the variable"),
    setting('--redis-ca <file>', 'the authority to trust'),
    setting('--redis-cert <file>', "this client's certificate"),
    setting('--redis-key <file>', "this client's private key"),
  ];
  for (const option of options) command.addOption(option.helpGroup('Redis:'));
  return command.addOption(
    setting('--session-timeout <seconds>', "silence after which a worker's partitions go to the others")
      .argParser(wholeNumber(6, 1800))
      .default(DEFAULT_SESSION_SECONDS)
      .helpGroup('Kafka:'),
  );
}
