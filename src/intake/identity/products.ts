import { groupBy } from '../../messages/group-by.ts';
import type { HeldProduct } from '../../messages/imports.ts';
import { MAX_ID_LENGTH } from '../../messages/limits.ts';
import { compareNames } from '../../messages/names.ts';
import { isReview } from '../../messages/review.ts';
import { squash } from '../columns/names.ts';
import type { FileRow } from '../file-row.ts';
import { quoted } from '../values/cell.ts';

/** A title of fewer words, such as "Phone case", may be any maker's. A longer one unites sizes and colours. */
const SPECIFIC_WORDS = 4;
const NOTES_SHOWN = 5;

interface Label {
  name: string;
  origin: FileRow['product'];
  code?: string;
  rows: number;
}

const fold = (name: string) => name.toLowerCase().replace(/\s+/g, ' ');
const wordsOf = (name: string) => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ([] as string[]);
const keyOf = ({ product, submission, productCode = '' }: FileRow) =>
  `${product}\0${submission.productId}\0${productCode}`;

/** Works out which product each of a file's rows is of: one that is held, or a new one. */
export class FileProducts {
  /** The codes that this file gives each product. */
  readonly codes = new Map<string, Set<string>>();
  readonly #labels = new Map<string, Label>();
  readonly #resolved = new Map<string, string>();
  readonly #destinations = new Map<string, string>();
  readonly #held = new Map<string, HeldProduct>();
  readonly #byCode = new Map<string, string>();
  readonly #byFoldedId = new Map<string, string>();

  observe(row: FileRow): void {
    const key = keyOf(row);
    const label = this.#labels.get(key);
    if (label) label.rows++;
    else
      this.#labels.set(key, {
        name: row.submission.productId,
        origin: row.product,
        code: row.productCode,
        rows: 1,
      });
  }

  /** `fileName` is whole, with any date: release 0.1.0 named products so. */
  resolve(held: HeldProduct[], fileName: string, note: (text: string) => void): void {
    for (const product of held.toSorted((a, b) => compareNames(b.productId, a.productId))) {
      this.#held.set(product.productId, product);
      if (!product.isGone) this.#byFoldedId.set(fold(product.productId), product.productId);
      for (const code of product.codes ?? []) this.#byCode.set(code, product.productId);
    }
    // In order of name, so that the order of the rows decides nothing.
    const labels = [...this.#labels].sort(([a], [b]) => compareNames(a, b));
    const all = labels.map(([, label]) => label);
    dropSharedCodes(all);
    dropPassingCodes(all);
    const ambiguous = ambiguousNames(all);
    const notes = new Set<string>();
    const spellings = new Map<string, string>();
    for (const [key, label] of labels) {
      const { name, origin, code } = label;
      const isWhole = origin === 'file-name' && this.#held.has(fileName);
      const productId = isWhole
        ? fileName
        : origin === 'exact'
          ? name
          : this.#find(label, ambiguous.has(fold(name)));
      this.#resolved.set(key, productId);
      if (origin !== 'exact' && !this.#byFoldedId.has(fold(productId)))
        this.#byFoldedId.set(fold(productId), productId);
      if (code !== undefined) {
        this.#byCode.set(code, productId);
        this.codes.set(productId, (this.codes.get(productId) ?? new Set()).add(code));
      }
      const alike = spellings.get(squash(productId)) ?? productId;
      spellings.set(squash(productId), alike);
      if (productId !== name) notes.add(`${quoted(name)} is taken as the product ${quoted(productId)}`);
      else if (alike !== name)
        notes.add(`${quoted(alike)} and ${quoted(name)} are spelt differently, so they are two products`);
    }
    for (const text of [...notes].slice(0, NOTES_SHOWN)) note(text);
  }

  /** Puts a row into its product. Products that share a title are told apart by their codes, in name as in id. */
  place(row: FileRow): void {
    const { submission, productCode } = row;
    const productId = this.#resolved.get(keyOf(row)) ?? submission.productId;
    if (productCode && isReview(submission) && productId === withCode(submission.productName, productCode))
      submission.productName = productId;
    // A true id belongs to the old product's series, so it is for the merge to place.
    submission.productId = (row.id !== 'true' && this.#destinations.get(productId)) || productId;
  }

  /** For a held product that has been merged into another. */
  redirect(productId: string, destination: string): void {
    this.#destinations.set(productId, destination);
    const codes = [...(this.codes.get(destination) ?? []), ...(this.codes.get(productId) ?? [])];
    this.codes.set(destination, new Set(codes));
  }

  held(productId: string): HeldProduct | undefined {
    return this.#held.get(productId);
  }

  get ids(): string[] {
    return [...new Set(this.#resolved.values())];
  }

  #find({ name, origin, code }: Label, isAmbiguous: boolean): string {
    const byName = this.#held.has(name) ? name : this.#byFoldedId.get(fold(name));
    if (code === undefined)
      return (origin === 'column' && !byName && this.#byCode.get(name)) || (byName ?? name);
    const held = byName === undefined ? undefined : this.#held.get(byName);
    const namesake = held?.isGone ? undefined : held;
    if (namesake?.codes?.includes(code)) return namesake.productId;
    const byCode = this.#byCode.get(code) ?? this.#held.get(code)?.productId;
    if (byCode !== undefined) return byCode;
    // A held product whose codes are unknown may have been made of these very rows.
    const isAnother = namesake ? !!namesake.codes?.length && isGeneric(name) : isAmbiguous;
    return isAnother ? withCode(name, code) : (byName ?? name);
  }
}

function isGeneric(name: string): boolean {
  return wordsOf(name).length < SPECIFIC_WORDS;
}

function withCode(name = '', code = ''): string {
  const suffix = ` (${code.slice(0, MAX_ID_LENGTH / 2)})`;
  return (name.slice(0, MAX_ID_LENGTH - suffix.length) + suffix).toWellFormed();
}

/** A code under several titles is a product's only if the longer ones extend the shortest. Else it is the shop's. */
function dropSharedCodes(labels: Label[]): void {
  for (const alike of groupBy(labels, ({ code }) => code).values()) {
    const titles = alike.map(({ name }) => wordsOf(name)).sort((a, b) => a.length - b.length);
    if (titles.every((words) => titles[0].every((word) => words.includes(word)))) continue;
    for (const label of alike) label.code = undefined;
  }
}

/** Nor is a code that changes with nearly every row of one title: it is an order's. */
function dropPassingCodes(labels: Label[]): void {
  for (const alike of groupBy(labels, ({ name }) => fold(name)).values()) {
    const rows = alike.reduce((sum, label) => sum + label.rows, 0);
    if (alike.length > 3 && alike.length > 0.8 * rows) for (const label of alike) label.code = undefined;
  }
}

/** The generic names that stand beside several codes. */
function ambiguousNames(labels: Label[]): Set<string> {
  const coded = labels.filter(({ name, code }) => code !== undefined && isGeneric(name));
  const isAmbiguous = (alike: Label[]) => alike.some(({ code }) => code !== alike[0].code);
  return new Set(
    [...groupBy(coded, ({ name }) => fold(name))].flatMap(([name, alike]) =>
      isAmbiguous(alike) ? name : [],
    ),
  );
}
