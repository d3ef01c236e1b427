import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parseDocument } from 'yaml';
import { z } from 'zod';
import { causeOf, describeIssues, InputError } from '../messages/errors.ts';
import { folder } from './folder.ts';
import { AppStoreApp, appStore } from './services/app-store.ts';
import { appStoreConnect } from './services/app-store-connect.ts';
import { googlePlay } from './services/google-play.ts';
import { steam } from './services/steam.ts';
import { trustpilot } from './services/trustpilot.ts';
import { keyOf, type Source } from './source.ts';

const KINDS = {
  'app-store': appStore,
  'app-store-connect': appStoreConnect,
  'google-play': googlePlay,
  trustpilot,
  steam,
  folder,
};
type Kind = keyof typeof KINDS;

const MOST_SOURCES = 1000;
const SECRET_NAME = /^(api|private|client|access)?_?(key|secret|token|password)$/i;

const SourcesFile = z.strictObject({
  sources: z
    .array(z.looseObject({ kind: z.enum(Object.keys(KINDS) as Kind[]) }))
    .min(1)
    .max(MOST_SOURCES),
});

/** A message about the file never repeats a value of it, in case someone has put a secret there. */
export async function readSources(path: string): Promise<Source[]> {
  const fail = (cause: string): never => {
    throw new InputError(`${path}: ${cause}`);
  };
  const document = parseDocument(await readFile(path, 'utf8').catch((error) => fail(causeOf(error))));
  const [fault] = document.errors;
  if (fault) fail(`line ${fault.linePos?.[0].line} is not valid YAML (${fault.code})`);
  const { data, error } = SourcesFile.safeParse(document.toJS());
  if (error) return fail(describeIssues(error));

  const sources = data.sources.map((entry, index) => {
    const where = `source ${index + 1} (${entry.kind})`;
    const secret = Object.keys(entry).find((name) => SECRET_NAME.test(name));
    if (secret)
      fail(`${where}: ${secret} does not belong in this file; name its place with keyEnv or keyFile`);
    if (entry.kind === 'folder') entry.name ??= `folder ${entry.path}`;
    for (const field of ['path', 'keyFile']) {
      if (typeof entry[field] === 'string') entry[field] = resolve(dirname(path), entry[field]);
    }
    const parsed = KINDS[entry.kind].safeParse(entry);
    return parsed.error ? fail(`${where}: ${describeIssues(parsed.error)}`) : parsed.data;
  });
  const [feeds, connects] = ['app-store', 'app-store-connect'].map((kind) =>
    data.sources.flatMap(({ app }, index) =>
      sources[index].kind === kind ? [`${AppStoreApp.parse(app)} ${sources[index].productId}`] : [],
    ),
  );
  if (feeds.some((feed) => connects.includes(feed)))
    fail(
      'app-store and app-store-connect read one app into one product, which could count its reviews twice; keep one',
    );
  const keys = sources.map(keyOf);
  const twice = sources.find((_, index) => keys.indexOf(keys[index]) < index);
  return twice ? fail(`two sources are called "${twice.name}"; give one a name of its own`) : sources;
}
