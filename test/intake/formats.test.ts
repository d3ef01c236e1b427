import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csv, jsonLines, read, times } from './read.ts';
import { sheetOf, workbook } from './workbook.ts';

const HEADER = ['stars', 'review', 'date'];
const ROWS = [
  [4.5, 'Boils fast; the lid, though, is "snug".', '2024-03-25'],
  [2, 'It leaks.\nTwice now, in the café.', '2024-03-04'],
  [5, 'Lovely colour', '2024-03-05'],
];
const RECORDS = ROWS.map(([stars, review, date]) => ({ stars, review, date }));
const CLEAN = csv([HEADER, ...ROWS]);
const EXPECTED = ROWS.map(([rating, text, day]) => ({ rating, text, createdAt: `${day}T00:00:00Z` }));
const texts = ({ reviews }) => reviews.map(({ text }) => text);

describe('the same reviews come from', () => {
  it.each([
    ['CSV', CLEAN],
    ['TSV', csv([HEADER, ...ROWS], '\t')],
    ['semicolons and a decimal comma', csv([HEADER, ...ROWS], ';').replace('4.5', '4,5')],
    ['bars', csv([HEADER, ...ROWS], '|')],
    ['a space after each separator', csv([HEADER, ...ROWS], ', ')],
    [
      'a space after each separator but before a quote',
      csv([HEADER, ...ROWS], ', ').replaceAll(', "B', ',"B'),
    ],
    ['Windows line ends and a byte-order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
    ['a title and details above the header', `Reviews\nExported,2024-04-01\n\n${CLEAN}`],
    ['a line for Excel', `sep=;\n${csv([HEADER, ...ROWS], ';')}`],
    ['names in capitals', CLEAN.replace('stars,review,date', ' STARS ,Review,DATE')],
    ['empty rows and a repeated header', csv([HEADER, ROWS[0], ['', '', ''], [], HEADER, ROWS[1], ROWS[2]])],
    ['quotes escaped by backslashes', CLEAN.replace('""snug""', '\\"snug\\"')],
    ['gzip', gzipSync(CLEAN)],
    ['JSON Lines', jsonLines(RECORDS)],
    ['a JSON array on one line', JSON.stringify(RECORDS)],
    [
      'an array with an element a line',
      `[\n${RECORDS.map((record) => JSON.stringify(record)).join(',\n')}\n]`,
    ],
    ['a wrapped array', JSON.stringify({ page: 1, tags: ['new'], data: { items: RECORDS } }, null, 1)],
    ['reviews listed by id', JSON.stringify({ reviews: { ...RECORDS } }, null, 1)],
    ['objects one after another', RECORDS.map((record) => JSON.stringify(record, null, 1)).join('\n')],
    ['XLSX', workbook({ Notes: sheetOf([['Exported in April']]), Data: sheetOf([HEADER, ...ROWS]) })],
  ])('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({ reviews: EXPECTED, rejected: [] });
  });

  it('another encoding, once it is named', async () => {
    const bytes = Buffer.from(CLEAN, 'latin1');
    expect((await read(bytes)).notes).toContain('line 3: some characters are unreadable');
    expect((await read(bytes, { encoding: 'windows-1252' })).reviews).toMatchObject(EXPECTED);
  });
});

describe('CSV', () => {
  it('gives back any text, however the bytes are cut', async () => {
    const unit = fc.constantFrom('a', 'é', '😀', ', "', '"', ',', ';', '\t', '\n', ' ', '\\', '7');
    const text = fc.string({ unit, maxLength: 12 }).map((end) => `x${end}`);
    const separator = fc.constantFrom(',', ';', '\t');
    await fc.assert(
      fc.asyncProperty(
        fc.array(text, { minLength: 1 }),
        separator,
        fc.integer({ min: 1, max: 40 }),
        async (written, between, size) => {
          const rows = [['productId', 'text', 'rating'], ...written.map((each) => ['p', each, 3])];
          const bytes = Buffer.from(csv(rows, between).replaceAll('\n', '\r\n'));
          const chunks = times(Math.ceil(bytes.length / size), (index) =>
            bytes.subarray(index * size, (index + 1) * size),
          );
          expect(texts(await read(chunks))).toEqual(written);
        },
      ),
    );
  });

  it('loses no row to a stray quote', async () => {
    const result = await read(
      'rating,text,date\n5,"Open quote,2024-03-01\n4,Fine,2024-03-02\n3,"Good, mostly",2024-03-03\n2,"Wow" he said,2024-03-04\n1,"It is "big", and ugly",2024-03-05',
    );
    expect(texts(result).slice(0, 4)).toEqual(['"Open quote', 'Fine', 'Good, mostly', '"Wow" he said']);
    expect(result.reviews.length + result.rejected.length).toBe(5);
  });

  it('does not take two stray quotes for one cell', async () => {
    const result = await read(
      'rating\ttext\tdate\n5\t"Best yet\t2024-03-01\n4\tFine\t2024-03-02\n3\tIt is 24"\t2024-03-03',
    );
    expect(texts(result)).toEqual(['"Best yet', 'Fine', 'It is 24"']);
  });

  it('reports a bad row by the line on which it starts, and goes on', async () => {
    const result = await read(
      'rating,text,date\n5,"Two\nlines",\n4,Too, many, commas,\n3,"Never, closed,\nEnd of report\nTotal,12,\n2,Last,',
    );
    expect(texts(result)).toEqual(['Two\nlines', 'Last']);
    expect(result.rejected.map(({ line, cause }) => `${line} ${cause}`)).toEqual([
      expect.stringMatching(/^4 .*5 cells/),
      expect.stringMatching(/^5 .*never closed/),
      expect.stringMatching(/^6 .*one cell/),
      expect.stringMatching(/^7 .*totals/),
    ]);
  });
});

describe('JSON', () => {
  it('goes on after a broken line, even the first', async () => {
    const result = await read(`{"productId":"p","text":\n{"productId":"p","text":"Fine"}\n\n[1]\n`);
    expect(texts(result)).toEqual(['Fine']);
    expect(result.rejected.map(({ line }) => line)).toEqual([1, 4]);
  });

  it('takes a file for JSON Lines though its first line is long', async () => {
    const result = await read(`${jsonLines([{ text: 'x'.repeat(200_000) }, { text: 'Fine' }])}broken`);
    expect(result).toMatchObject({ reviews: [{ text: 'Fine' }], rejected: [{ line: 1 }, { line: 3 }] });
  });

  it('names the line of a bad element, and of a break in the syntax', async () => {
    expect(
      (await read('[\n {"text":"Fine"},\n 7,\n {\n"text":""}\n]')).rejected.map(({ line }) => line),
    ).toEqual([3, 4]);
    await expect(read('[\n {"text":"Fine"},\n {"text" "x"}]')).rejects.toThrow('line 3: not valid JSON');
    await expect(read('[\n {"text":"Fine"},')).rejects.toThrow('not valid JSON');
  });
});

describe('XLSX', () => {
  const parts = {
    'xl/sharedStrings.xml':
      '<sst><si><t>Review</t></si><si><t>When</t></si><si><r><t>Tea </t></r><r><t>&amp; toast_x000A_daily</t></r><rPh><t>guide</t></rPh></si></sst>',
    'xl/styles.xml':
      '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy"/></numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>',
  };
  const sheet =
    '<row r="2"><c r="B2" t="s"><v>0</v></c><c r="D2" t="s"><v>1</v></c><c r="AA2" t="str"><v>Rating</v></c></row>' +
    '<row r="3"><c r="B3" t="s"><v>2</v></c><c r="D3" s="1"><v>45292.5</v></c><c r="AA3"><f>2+2</f><v>4</v></c></row>' +
    '<row r="9"><c r="D9" s="1"><v>45293</v></c></row>';

  it('reads shared and rich text, formulas’ results, gaps and dates', async () => {
    expect(await read(workbook({ Sheet1: sheet }, parts))).toMatchObject({
      reviews: [{ text: 'Tea & toast\ndaily', rating: 4, createdAt: '2024-01-01T12:00:00Z' }],
      rejected: [{ line: 9 }],
    });
  });

  it('counts days from 1904 where the workbook does', async () => {
    const { reviews } = await read(workbook({ Sheet1: sheet }, parts, '<workbookPr date1904="1"/>'));
    expect(reviews[0].createdAt).toBe('2028-01-02T12:00:00Z');
  });

  it('finds its parts by their relationships, and its date system beside an extension’s', async () => {
    const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
    const targets = { worksheet: '/xl/worksheets/s0.xml', sharedStrings: 'words.xml', styles: 'looks.xml' };
    const relationships = Object.entries(targets).map(
      ([kind, target], index) => `<Relationship Id="r${index}" Type="${type}/${kind}" Target="${target}"/>`,
    );
    const book = workbook(
      { Sheet1: sheet },
      {
        'xl/_rels/workbook.xml.rels': `<Relationships>${relationships.join('')}</Relationships>`,
        'xl/words.xml': parts['xl/sharedStrings.xml'],
        'xl/looks.xml': parts['xl/styles.xml'],
      },
      '<workbookPr date1904="1"/><extLst><x15:workbookPr chartTrackingRefBase="1"/></extLst>',
    );
    expect((await read(book)).reviews).toMatchObject([
      { text: 'Tea & toast\ndaily', createdAt: '2028-01-02T12:00:00Z' },
    ]);
  });

  it('passes over a hidden sheet', async () => {
    const book = workbook(
      { Old: sheetOf([['review'], ['Early']]), New: sheetOf([['review'], ['Late']]) },
      {
        'xl/workbook.xml':
          '<workbook><sheets><sheet name="Old" state="hidden" r:id="r0"/><sheet name="New" r:id="r1"/></sheets></workbook>',
      },
    );
    expect(texts(await read(book))).toEqual(['Late']);
  });

  it('asks which of two sheets of reviews to read', async () => {
    const book = workbook({ May: sheetOf([['review'], ['Early']]), June: sheetOf([['review'], ['Late']]) });
    await expect(read(book)).rejects.toThrow(/"May", "June".*--sheet/);
    expect(texts(await read(book, { sheet: 'june' }))).toEqual(['Late']);
  });
});

describe('input past a limit is refused', () => {
  const MIB = 1024 * 1024;
  function* endless(start, repeated) {
    yield Buffer.from(start);
    const chunk = Buffer.from(repeated.repeat(65_536 / repeated.length));
    while (true) yield chunk;
  }

  it('by the row, where the rest can go on', async () => {
    const deep = `{"text":"x","more":${'['.repeat(100)}${']'.repeat(100)}}\n`;
    const result = await read(
      `${jsonLines([{ text: 'First' }, { text: 'x'.repeat(2 * MIB) }, { text: 'x'.repeat(70_000) }])}${deep}{"text":"Last"}`,
    );
    expect(texts(result)).toEqual(['First', 'Last']);
    expect(result.rejected.map(({ cause }) => /limit of \d+ \w+/.exec(cause)[0])).toEqual([
      'limit of 1 MiB',
      'limit of 64 KiB',
      'limit of 64 levels',
    ]);
  });

  it.each([
    ['a line without end', () => endless('text\n', 'a'), 'line 2 runs on'],
    ['a string without end', () => endless('[{"text":"', 'a'), 'runs on'],
    ['an element without end', () => endless('[{"more":[', '[], '), 'runs on'],
    ['nesting without end', () => endless('', '['), 'nests deeper'],
    ['a gzip bomb', () => Buffer.concat(times(100, () => MEMBER)), 'expands to over 200 times'],
    ['a zip bomb', () => workbook({ Sheet1: ' '.repeat(34 * MIB) }), 'expands to over 200 times'],
    ['unclosed XML', () => workbook({ Sheet1: '<a>'.repeat(1000) }), 'cannot read the workbook'],
    [
      'a cell far from the rest',
      () => workbook({ S: '<row r="999999"><c r="XFD999999"><v>1</v></c></row>' }),
      'too far apart',
    ],
    ['a row past the last', () => workbook({ S: '<row r="4000000000"/>' }), 'too far apart'],
    ['half a gzip file', () => gzipSync(CLEAN).subarray(0, 40), 'cannot unpack'],
    ['half a workbook', () => workbook({ Sheet1: '' }).subarray(0, 99), 'cannot read the workbook'],
  ])('as a whole: %s', async (_, content, cause) => {
    await expect(read(content())).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(cause),
    });
  });
  const MEMBER = gzipSync(`{"text":"Fine"}${' '.repeat(MIB / 2)}\n`);
});

it('answers any input with reviews, bad rows or an explanation', async () => {
  const pieces = [
    'text',
    'rating',
    'date',
    'reviews',
    'productId',
    '__proto__',
    'id',
    '"',
    ',',
    ':',
    '\n',
    '\t',
    '{',
    '}',
    '[',
    ']',
    '5',
    '1/2/2024',
    'good kettle',
    'null',
  ];
  const key = fc.constantFrom(
    'text',
    'rating',
    'ratingScale',
    'date',
    'reviews',
    'productId',
    'id',
    '__proto__',
    'toString',
    '0',
    'data',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 3, true, 'fine thing', '\ud800'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }));
  const content = fc.oneof(
    fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40 }),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.array(value, { maxLength: 4 }).map(jsonLines),
    value.map((each) => JSON.stringify(each, null, 1)),
  );
  await fc.assert(
    fc.asyncProperty(content, async (input) => {
      await read(input).catch((error) => expect(error.name, error.stack).toBe('InputError'));
    }),
    { numRuns: 1500 },
  );
});
