import { leadOf, sectionsOf, titleOf } from '../../messages/describe-digest.ts';
import type { Digest } from '../../messages/digest.ts';
import { withoutTags } from '../../messages/tags.ts';
import { plain } from '../terminal.ts';

/** What could start markup, a link or a mention: anywhere, after a scheme or `www`, or at the start of a line. */
const MARKUP = /[\\`*_[\]<>&#|~$@]|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi;

/** Users' text, which stays text in Markdown. */
const escaped = (text: string) => plain(text).trim().replace(MARKUP, '\\$&');

export function renderDigest(digest: Digest): string {
  const sections = sectionsOf(digest).flatMap(({ heading, items }) => [
    `## ${heading}`,
    items
      .map(({ text, quote }) => `- ${escaped(text)}${quote ? `\n  > ${escaped(withoutTags(quote))}` : ''}`)
      .join('\n'),
  ]);
  return [`# ${escaped(titleOf(digest))}`, escaped(leadOf(digest)), ...sections].join('\n\n');
}
