import { expect, test } from 'vitest';
import { accept } from '../../src/messages/incoming.ts';

const accepting = (attributes) => accept({ productId: 'kettle', id: 'r1', text: 'Fine.', attributes });
const numbered = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}`, 'x']));

test('attributes are kept as text in one order, without the blank ones', () => {
  const { submission } = accepting({ size: 42, verified: true, country: ' DE ', plan: null, store: '' });
  expect(JSON.stringify(submission.attributes)).toBe('{"country":"DE","size":"42","verified":"true"}');
  expect(accepting({ plan: null }).submission).not.toHaveProperty('attributes');
});

test('attributes at the limits are accepted', () => {
  const attributes = { ...numbered(19), ['n'.repeat(64)]: 'v'.repeat(256) };
  expect(accepting(attributes).submission.attributes).toEqual(attributes);
});

test.each([
  [numbered(21), 'attributes: over the limit of 20'],
  [{ ['n'.repeat(65)]: 'x' }, '1 to 64 characters'],
  [{ 'a=b': 'x' }, 'no "="'],
  [{ plan: 'v'.repeat(257) }, 'attributes.plan: over the limit of 256 characters'],
  [{ plan: { name: 'pro' } }, 'attributes.plan: expected a text'],
  [['DE'], 'expected an object'],
])('attributes past them are refused with the cause: %#', (attributes, cause) => {
  expect(accepting(attributes).cause).toContain(cause);
});
