import { z } from 'zod';
import { MAX_ATTRIBUTE_NAME_LENGTH, MAX_ATTRIBUTES, MAX_ID_LENGTH } from './limits.ts';
import { compareNames } from './names.ts';

const Name = z.string().regex(new RegExp(`^[^=]{1,${MAX_ATTRIBUTE_NAME_LENGTH}}$`));

const Value = z
  .union(
    [z.string().max(MAX_ID_LENGTH, `over the limit of ${MAX_ID_LENGTH} characters`), z.number(), z.boolean()],
    {
      error: 'expected a text, a number, true or false',
    },
  )
  .nullish();

const FAULTS: Record<string, string> = {
  invalid_type: 'expected an object of names and values, such as {"country": "DE"}',
  invalid_key: `a name has 1 to ${MAX_ATTRIBUTE_NAME_LENGTH} characters, and no "="`,
};

/** Labels to slice by, as users send them. */
export const IncomingAttributes = z
  .record(Name, Value, { error: ({ code }) => FAULTS[code] })
  .refine(
    (attributes) => Object.keys(attributes).length <= MAX_ATTRIBUTES,
    `over the limit of ${MAX_ATTRIBUTES}`,
  )
  .describe(`Up to ${MAX_ATTRIBUTES} labels to slice by, such as {"country": "DE"}`);

/** The one spelling of a review's attributes: as text, in the order of their names, with no blank one. */
export function tidyAttributes(given: z.infer<typeof IncomingAttributes>): {
  attributes?: Record<string, string>;
} {
  const entries = Object.entries(given)
    .map(([name, value]) => [
      name.toWellFormed(),
      String(value ?? '')
        .trim()
        .toWellFormed(),
    ])
    .filter(([, value]) => value !== '')
    .sort(([a], [b]) => compareNames(a, b));
  return entries.length > 0 ? { attributes: Object.fromEntries(entries) } : {};
}
