import { expect, test } from 'vitest';
import { productSearch, textSearch } from '../../src/messages/search.ts';

test.each([
  ['cafe', true],
  ['grinder CAFÉ', true],
  ['kitchen rind', true],
  ['cafe kettle', false],
])('a search of products for %j gives %j', (search, found) => {
  expect(productSearch(search)({ productId: 'g1', productName: 'Café Grinder', category: 'kitchen' })).toBe(
    found,
  );
});

test.each([
  ['leak', 'It LEAKS.', true],
  ['leak', 'A bleak design.', false],
  ["doesn't", 'It doesn’t work', true],
  ['"stopped working"', 'It stopped\nworking', true],
  ['"stopped working"', 'Working, then stopped', false],
  ['c++ (new', 'C++ (new)', true],
  ['电池', '这个电池很差', true],
  ['بطارية', 'البطارية سيئة', true],
])('a search for %j in %j gives %j', (search, text, found) => {
  expect(textSearch(search)(text)).toBe(found);
});
