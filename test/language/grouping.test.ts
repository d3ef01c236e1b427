import { describe, expect, it } from 'vitest';
import { Grouper } from '../../src/language/grouping/grouper.ts';
import { isodata } from '../../src/language/grouping/isodata.ts';
import { loadTable } from '../../src/language/grouping/table.ts';
import { reviewWith } from './analysis.ts';

const grouper = new Grouper(loadTable());
const group = (term, fields = {}, kind = 'aspect') => grouper.forReview(reviewWith(fields))(term, kind);

describe('a term', () => {
  it.each([
    [
      'battery',
      [
        'Batteries',
        'battery life',
        'BATTERY-LIFE',
        "the phone's battery backup",
        'life of the battery',
        'battry',
      ],
    ],
    ['picture', ['picture quality', 'image', 'quality of the picture']],
    ['screen', ['display', 'retina display', 'screen size']],
    ['service', ['customer service', 'tech support', 'hotel service']],
    ['fuel economy', ['gas mileage', 'MPG', 'miles per gallon']],
    ['noise cancellation', ['noise cancelling', 'active noise-cancellation', 'ANC']],
    ['price', ['cost', 'value for money', 'priced']],
    ['touchpad', ['track pad', 'touch - pad', 'trackpads']],
    ['wifi', ['Wi-Fi', 'wi fi', 'free internet access']],
    ['crashes', ['crash', 'crashing']],
    ['login', ['log in', 'sign-in', 'signing in']],
    ['check-in', ['check in', 'online check in process']],
    ['color', ['colours']],
    ['speaker', ['built in speaker', 'built-in speakers']],
    ['view', ['view from the room']],
    ['wine', ['glass of wine']],
    ['quality', ['product quality', 'overall quality', 'exceptional quality']],
    ['lens', ['lens', 'lenses']],
    ['windows', ['Windows 11']],
    ['decor', ['décor']],
    ['spout', ['spouts', 'pouring spout', 'spout design']],
    ['constructor', ['constructor']],
    ['material', ['fabric', 'materials']],
    ['author', ['author', 'writers']],
    ['account', ['account', 'user accounts']],
  ])('is grouped under %s', (aspect, terms) => {
    expect(terms.map((term) => group(term))).toEqual(terms.map(() => ({ aspect, kind: 'aspect' })));
  });

  it.each([
    'heart rate',
    'arch support',
    'lumbar support',
    'ice maker',
    'water pressure',
    'response time',
    'main course',
    'room service',
    'boots',
    'boarding pass',
    'evening reception',
    'lunch',
    'dinner',
  ])('stays its own aspect: %s', (term) =>
    expect(group(term, { category: 'hotels' })).toEqual({ aspect: term, kind: 'aspect' }),
  );

  it.each([
    ['room', 'cars', 'space'],
    ['room', 'hotels', 'room'],
    ['server', 'restaurants', 'staff'],
    ['server', 'apps', 'server'],
    ['compensation', 'employers', 'pay'],
    ['compensation', 'airlines', 'compensation'],
    ['support', 'laptops', 'service'],
    ['support', 'shoes', 'support'],
    ['values', 'employers', 'values'],
    ['lace', 'clothing', 'lace'],
    ['public areas', 'hotels', 'common areas'],
    ['Apple Pay', 'apps', 'payment'],
    ['battery life', 'batteries', 'battery life'],
    ['wine reception', 'hotels', 'evening reception'],
    ['delivery', 'airlines', 'delays'],
    ['connection', 'TVs', 'connection'],
    ['pieces', 'puzzles', 'pieces'],
    ['levels', 'apps', 'levels'],
    ['ideas', 'books', 'ideas'],
    ['hotel', 'tours', 'hotel'],
  ])('takes its sense from the domain: %s in %s is %s', (term, category, aspect) => {
    expect(group(term, { category })).toEqual({ aspect, kind: 'aspect' });
  });

  it("takes its sense from a file's name where no other field gives the domain", () => {
    expect(group('money', { productId: 'glassdoor-export' })?.aspect).toBe('pay');
  });

  it('takes its sense from the text where no field gives the domain, but not from one stray word', () => {
    expect(group('money', { pros: 'Kind colleagues', cons: 'Weak managers' })?.aspect).toBe('pay');
    expect(group('money', { text: 'Rude managers and employees at this hotel' })?.aspect).toBe('price');
  });

  it.each(['husband', 'my two kids', 'days', 'five stars', 'up', '!!!', '42', '\ud83d'])(
    'is no mention: %s',
    (term) => {
      expect(group(term)).toBeUndefined();
    },
  );

  it('keeps the kind of an implied aspect, and takes its name from the table', () => {
    expect(group('appearance', {}, 'implicit')).toEqual({ aspect: 'design', kind: 'implicit' });
  });

  it('gives a word for any product one id, whether or not the kind is known', () => {
    for (const fields of [{}, { category: 'hotels' }])
      expect(group('hotel', fields)).toEqual({ aspect: 'general', kind: 'general' });
  });

  it("does not lend an opinion word's aspect to a general mention", () => {
    expect(group('works', {}, 'general')).toEqual({ aspect: 'general', kind: 'general' });
  });
});

describe('the product itself', () => {
  const monitor = { productName: 'Veltro VX27 Curved Gaming Monitor with Speakers, Tilt Stand' };

  it.each([
    ['thing', {}],
    ['time', {}],
    ['they', {}],
    ['hotel', {}],
    ['app', {}],
    ['monitor', monitor],
    ['curved monitors', monitor],
    ['Veltro', monitor],
    ['veltro vx27', monitor],
    ['kettle', { productId: 'kettle-2' }],
    ['earbuds', { category: 'Electronics > Headphones' }],
    ['theremin', { category: 'theremins' }],
    ['candles', { category: 'Home > Candles' }],
    ['bag', { category: 'Travel > Bags & Cases' }],
    ['lumo stick', { productName: 'Lumo TV Stick' }],
    ['beer', { category: 'beers' }],
    ['case', { productName: 'Slim iPhone Case' }],
    ['NA', { productName: 'Northwind Airways' }],
    ['app', { productId: 'org.example.notes', text: 'I use it on this phone.' }],
    ['camera', { text: 'I take this little camera everywhere.' }],
  ])('is general: %s in %j', (term, fields) => {
    expect(group(term, fields)?.kind).toBe('general');
  });

  it.each([
    ['speakers', monitor],
    ['stand', monitor],
    ['gaming', monitor],
    ['food', { category: 'food' }],
    ['pizza', { productName: 'Pizza Corner', category: 'restaurants' }],
    ['coffee', { productName: 'Harbour Coffee', category: 'restaurants' }],
    ['noise cancellation', { productName: 'Noise Cancelling Headphones' }],
    ['restaurant', { category: 'hotels' }],
    ['restaurant', { text: 'We like this hotel.' }],
    ['app', { productName: 'Lumo Video Doorbell' }],
    ['camera', { category: 'phones' }],
    ['battery', { productId: 'battery-complaints' }],
    ['screen', {}],
    ['apps', {}],
    ['app', { category: 'Electronics' }],
  ])('leaves %s an aspect in %j', (term, fields) => {
    expect(group(term, fields)?.kind).toBe('aspect');
  });
});

describe('isodata', () => {
  const atAngles = (...degrees) =>
    degrees.map((a) => degrees.map((b) => Math.cos(((a - b) * Math.PI) / 180)));

  it('finds the number of clusters by merging centres nearer than 0.2, which is 37 degrees', () => {
    expect(isodata(atAngles(0, 90, 10, 100, 20, 180))).toEqual([[0, 2, 4], [1, 3], [5]]);
  });

  it('splits a cluster that merging has made too wide', () => {
    expect(isodata(atAngles(0, 10, 80, 90), { merge: 1, split: 0.4 })).toEqual([[0, 1, 2, 3]]);
    expect(isodata(atAngles(0, 10, 80, 90), { merge: 1, split: 0.1 })).toEqual([
      [0, 1],
      [2, 3],
    ]);
  });
});
