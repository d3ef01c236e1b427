/** The rules of docs/writes.md as plainly as they can be written: every message is kept, and all are read again each time. */
const DAY = 86_400_000;

/** `sent` is a list of `{ message, at }` in order of arrival. Gives the reviews that count, and the ambiguous messages. */
export function expectedOf(sent) {
  const undone = new Set(
    sent
      .filter(({ message }) => message.type === 'import-undo')
      .map(({ message }) => message.productId + message.importId),
  );
  const mergedInto = new Map();
  const ambiguous = [];
  let reviews = [];
  for (const { message, at } of sent) {
    const { type, productId, id, source, deleted } = message;
    if (type === 'import-undo' || undone.has(productId + message.importId)) continue;
    if (type === 'product-merge') {
      mergedInto.set(productId, message.into);
      continue;
    }
    if (type === 'product-deletion') {
      reviews = reviews.filter((review) => review.productId !== productId || review.deleted);
      continue;
    }

    const sameId = reviews.filter((review) => review.productId === productId && review.id === id);
    let matches = sameId.filter((review) => review.source === source);
    if (source === undefined) {
      const held = sameId.filter((review) => !review.deleted);
      matches = held.length > 0 ? held : deleted ? sameId.slice(0, 1) : sameId;
    } else if (matches.length === 0) {
      matches = sameId.filter((review) => review.source === undefined);
    }
    if (matches.length > 1) {
      ambiguous.push(message);
      continue;
    }
    const review = matches[0] ?? { productId, id, highest: -Infinity };
    if (matches.length === 0) reviews.push(review);

    const [createdAt, updatedAt] = [message.createdAt, message.updatedAt].map((time) =>
      Date.parse(time) <= at + DAY ? Date.parse(time) : undefined,
    );
    const time = deleted ? updatedAt : (updatedAt ?? createdAt);
    const counts = review.deleted && !deleted ? time > review.highest : !(time < review.highest);
    if (counts || !review.deleted) review.source ??= source;
    if (!counts) continue;
    review.highest = Math.max(review.highest, updatedAt ?? (deleted ? at : -Infinity));
    Object.assign(review, { deleted, text: message.text, createdAt });
  }
  const current = reviews
    .filter(({ deleted }) => !deleted)
    .map((review) => lineOf({ ...review, productId: mergedInto.get(review.productId) ?? review.productId }));
  return { current: current.sort(), ambiguous };
}

export const lineOf = ({ productId, id, source = '-', text, createdAt }) =>
  `${productId} ${id} ${source} ${text} ${createdAt ? new Date(createdAt).toISOString() : 'undated'}`;
