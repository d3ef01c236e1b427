import { isObject, valueAt } from '../columns/column.ts';
import { meaningsOf } from '../columns/names.ts';
import vocabulary from '../words/columns.json' with { type: 'json' };

const keyAmong = (names: string[]) => new RegExp(`^(?:${names.join('|').replaceAll(' ', '[_-]?')})$`, 'i');
const LISTS = keyAmong(vocabulary.answerLists);
const HOLDERS = keyAmong(vocabulary.answerHolders);
const [QUESTIONS, ANSWERS] = [vocabulary.questionKeys, vocabulary.answerKeys].map((keys) =>
  keys.map((key) => key.split('.')),
);

/**
 * Form tools give a response as a list of answers that name their questions, and leave skipped ones out. This makes
 * each question a field, as it would be a column in a table.
 */
export function withAnswersAsFields(record: Record<string, unknown>): Record<string, unknown> {
  let result = record;
  for (const key in record) {
    const fields = fieldsIn(key, record[key]);
    if (!fields) continue;
    const { [key]: _, ...rest } = result;
    result = { ...fields, ...rest };
  }
  return result;
}

function fieldsIn(key: string, value: unknown): Record<string, unknown> | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (HOLDERS.test(key)) {
    // A form's pages are a list, and each holds some of the answers.
    const holders =
      key === 'pages' && Array.isArray(value) ? value.filter(isObject) : [value].filter(isObject);
    const parts = holders.map(withAnswersAsFields).filter((part, index) => part !== holders[index]);
    const fields = parts.flatMap(Object.entries).filter(([name]) => isObject(value) || name !== 'id');
    const isOneResponse = parts.length > 0 && new Map(fields).size === fields.length;
    return isOneResponse ? Object.fromEntries(fields) : undefined;
  }
  if (!LISTS.test(key)) return undefined;
  const entries = Object.values(value).map(entryOf);
  const answers = new Map(entries.filter((entry) => entry !== undefined));
  // Where a question comes again, the list holds several people's answers.
  const isOneResponse = answers.size === entries.length && entries.some((entry) => entry?.[1] !== undefined);
  return isOneResponse ? Object.fromEntries(answers) : undefined;
}

function entryOf(item: unknown): [question: string, answer: unknown] | undefined {
  if (!isObject(item)) return undefined;
  const isPlain = (value: unknown) =>
    value !== undefined && !isObject(value) && !isObject((value as unknown[])?.[0]);
  // Typeform keeps an answer under the name of its type.
  const answerPath = [...ANSWERS, [String(item.type)]].find((path) => isPlain(valueAt(item, path)));
  const question = QUESTIONS.filter((path) => `${path}` !== `${answerPath}`)
    .map((path) => valueAt(item, path))
    .find((name) => typeof name === 'string' && name !== '') as string | undefined;
  if (question === undefined) return undefined;
  // A question that is known only by a code is told by its type, such as "rating" or "long_text".
  const type = valueAt(item, ['field', 'type']);
  const name = typeof type === 'string' && meaningsOf(question).size === 0 ? `${question} ${type}` : question;
  return [name, answerPath && valueAt(item, answerPath)];
}
