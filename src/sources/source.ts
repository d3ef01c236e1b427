import { z } from 'zod';
import type { IntakeOptions } from '../intake/options.ts';
import { Id, type Submission } from '../messages/review.ts';
import { DAY_MS } from '../trends/calendar.ts';

/** One entry of a sources file, ready to be polled. */
export interface Source {
  /** Tells it from the file's other entries, and names its positions. */
  name: string;
  kind: string;
  productId?: string;
  everyMs: number;
  /** Hands over what is new or edited since the positions that the destination keeps. */
  poll(destination: Destination): Promise<void>;
}

/** A source that is given another name or product starts afresh. */
export const keyOf = ({ name, productId }: Pick<Source, 'name' | 'productId'>) =>
  JSON.stringify([name, productId]);

/** Where one source's reviews go, and where its positions are kept: a service, or the `pull` command. */
export interface Destination {
  signal: AbortSignal;
  /** How many of a listing's latest reviews a position may name. */
  remembers: number;
  /** Resolves once they are durable. */
  submit(submissions: Submission[]): Promise<void>;
  /** The same, for a file. */
  importFile(path: string, options: IntakeOptions): Promise<void>;
  /** Told of an entry that is no valid review. */
  skip(cause: string): void;
  /** Those of some reviews that it holds, if it can tell. */
  held?(productId: string, ids: string[]): Promise<string[]>;
  position(key: string): Promise<unknown>;
  move(key: string, position: unknown): Promise<void>;
}

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS };
const LONGEST_MS = 7 * UNIT_MS.d;

export const every = (usual: string) =>
  z
    .string({ error: 'expected a length such as 30s, 15m, 6h or 1d' })
    .regex(/^[1-9]\d*[smhd]$/, 'expected a length such as 30s, 15m, 6h or 1d')
    .transform((text) => Number.parseInt(text, 10) * UNIT_MS[text.slice(-1)])
    .refine((milliseconds) => milliseconds <= LONGEST_MS, 'expected 7d at most')
    .prefault(usual);

/** YAML reads an id that is not in quotes as a number. */
export const Name = z.preprocess((value) => (Number.isSafeInteger(value) ? String(value) : value), Id);

/** What every service's entry may say. */
export const SERVICE_FIELDS = {
  product: Name.optional(),
  productName: z.string().optional(),
  source: Name.optional(),
  name: Name.optional(),
  url: z
    .url({ protocol: /^https?$/, error: 'expected an address such as https://proxy.example' })
    .refine((url) => !/[@?#]/.test(url), 'expected no user, password or query')
    .optional(),
};
