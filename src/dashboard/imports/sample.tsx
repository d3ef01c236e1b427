import { Table, Text } from '@mantine/core';
import type { ImportReceipt } from '../../messages/imports.ts';
import type { Review } from '../../messages/review.ts';
import { counted, day, nameOf, number } from '../format.ts';

const SHOWN = 5;

const ratingOf = ({ rating, ratingScale }: Review) =>
  rating === undefined ? 'No rating' : `${number(rating)} of ${ratingScale?.max} ★`;
const dateOf = ({ updatedAt, createdAt = updatedAt }: Review) => (createdAt ? day(createdAt) : 'No date');

/** A file's first reviews, as they would be stored. On a phone the facts stand under the words. */
export function Sample({ receipt: { sample, accepted, products } }: { receipt: ImportReceipt }) {
  const shown = sample.slice(0, SHOWN);
  return (
    <Table layout="fixed" fz="sm" captionSide="bottom" aria-label="The first reviews, as understood">
      <Table.Caption fz="xs" ta="left">
        {shown.length < accepted && `The first ${shown.length} of `}
        {counted(accepted, 'review')}, of {counted(products.length, 'product')}
      </Table.Caption>
      <Table.Thead visibleFrom="sm">
        <Table.Tr>
          <Table.Th>Review</Table.Th>
          <Table.Th w={110}>Rating</Table.Th>
          <Table.Th w={120}>Date</Table.Th>
          <Table.Th w={180}>Product</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {shown.map((review, place) => (
          <Table.Tr key={place} style={{ verticalAlign: 'top', overflowWrap: 'anywhere' }}>
            <Table.Td>
              <Text inherit lineClamp={2} dir="auto">
                {review.title && <b>{review.title} </b>}
                {[review.text, review.pros && `Pros: ${review.pros}`, review.cons && `Cons: ${review.cons}`]
                  .filter(Boolean)
                  .join(' · ')}
              </Text>
              <Text size="xs" c="dimmed" hiddenFrom="sm" truncate>
                {[ratingOf(review), dateOf(review), nameOf(review)].join(' · ')}
              </Text>
            </Table.Td>
            <Table.Td visibleFrom="sm">{ratingOf(review)}</Table.Td>
            <Table.Td visibleFrom="sm">{dateOf(review)}</Table.Td>
            <Table.Td visibleFrom="sm">
              <Text inherit lineClamp={2}>
                {nameOf(review)}
              </Text>
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
