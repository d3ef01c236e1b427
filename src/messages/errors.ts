import type { z } from 'zod';

/** Something is wrong with the user's data or surroundings. The message gives the cause, then the fix. */
export class InputError extends Error {
  override name = 'InputError';
}

export class NotFoundError extends InputError {
  override name = 'NotFoundError';
}

/** A product is gone because its reviews have moved. */
export class MergedError extends NotFoundError {
  override name = 'MergedError';
  readonly into: string;

  constructor(productId: string, into: string) {
    super(`${JSON.stringify(productId)} has been merged into ${JSON.stringify(into)}.`);
    this.into = into;
  }
}

/** What was asked for cannot be done, as things stand. */
export class ConflictError extends InputError {
  override name = 'ConflictError';
}

/** The log or the store does not answer now, and may later. */
export class UnavailableError extends InputError {
  override name = 'UnavailableError';
}

/** The options make no sense as given. */
export class UsageError extends Error {
  override name = 'UsageError';
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** One line naming each field at fault. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
