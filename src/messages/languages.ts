const NAMES = new Intl.DisplayNames('en', { type: 'language' });

/** "German" for `de`. Anything that is no language's code is given back as it is. */
export function languageName(code: string): string {
  return /^[a-z]{2}$/.test(code) ? (NAMES.of(code) ?? code) : code;
}

/** The ISO 639-1 code in a tag such as `de`, `pt-BR` or `ZH_Hans`, if it has one. */
export function languageCode(tag: unknown): string | undefined {
  const code = typeof tag === 'string' && /^\s*([a-z]{2})(?:[-_]|\s*$)/i.exec(tag)?.[1].toLowerCase();
  return code && languageName(code) !== code ? code : undefined;
}

export const describeUnread = (count: string) => `${count} in a language that is not read`;
