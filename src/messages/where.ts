import { languageCode, languageName } from './languages.ts';

/** A slice's `KEY=VALUE` conditions. */
export type Where = string | readonly string[] | undefined;

/** The one key that is no attribute's name. */
export const LANGUAGE = 'language';

/** The values that each key may have. A key ends at the first "=", and a language's tag gives its code. */
export function conditionsOf(where: Where): Map<string, string[]> {
  const conditions = new Map<string, string[]>();
  for (const condition of [where ?? []].flat()) {
    const [key, ...rest] = condition.split('=');
    const written = rest.join('=');
    const value = (key === LANGUAGE && languageCode(written)) || written;
    conditions.set(key, [...new Set(conditions.get(key)).add(value)]);
  }
  return conditions;
}

export const whereOf = (key: string, values: readonly string[]) => values.map((value) => `${key}=${value}`);

/** "German", or "country DE or AT". */
export function describeCondition(key: string, values: readonly string[]): string {
  return key === LANGUAGE ? values.map(languageName).join(' or ') : `${key} ${values.join(' or ')}`;
}

export function describeWhere(where: Where): string[] {
  return Array.from(conditionsOf(where), ([key, values]) => describeCondition(key, values));
}
