import { Badge, Box, Group, Table, Text } from '@mantine/core';
import { BellRing } from 'lucide-react';
import type { ProductCard } from '../../messages/api.ts';
import { addressOf } from '../address.ts';
import { counted, nameOf, number } from '../format.ts';
import { NameLink } from './name-link.tsx';

export function ProductTable({ cards }: { cards: ProductCard[] }) {
  return (
    <Table layout="fixed" verticalSpacing="sm" highlightOnHover>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Product</Table.Th>
          <Table.Th w="32%" visibleFrom="sm">
            Leading aspects
          </Table.Th>
          <Table.Td w={130} visibleFrom="md" />
          <Table.Th w={84} ta="right">
            Rating
          </Table.Th>
          <Table.Th w={{ base: 72, sm: 110 }} ta="right">
            Reviews
          </Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {cards.map((card) => (
          <ProductRow key={card.productId} card={card} />
        ))}
      </Table.Tbody>
    </Table>
  );
}

function ProductRow({ card }: { card: ProductCard }) {
  const product = card.productId;
  const { min, max } = card.ratingScale;
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap="2px 10px">
          <NameLink href={addressOf('overview', { product })} dir="auto" style={{ overflowWrap: 'anywhere' }}>
            {nameOf(card)}
          </NameLink>
          {card.openAlerts > 0 && (
            <Badge
              component="a"
              href={addressOf('alerts', { product })}
              color="red"
              leftSection={<BellRing size={12} />}
            >
              {counted(card.openAlerts, 'open alert')}
            </Badge>
          )}
        </Group>
        <Text size="xs" c="dimmed">
          {[card.category, nameOf(card) !== product && product].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td visibleFrom="sm">
        <Group gap={6}>
          {card.leadingAspects.map((aspect) => (
            <Badge
              key={aspect}
              component="a"
              href={addressOf('aspect', { product, aspect })}
              color="gray"
              fw={500}
              size="lg"
              fz="xs"
            >
              {aspect}
            </Badge>
          ))}
        </Group>
      </Table.Td>
      <Table.Td visibleFrom="md">
        {card.meanRating !== null && (
          <div className="track">
            <Box w={`${((card.meanRating - min) / (max - min)) * 100}%`} bg="var(--accent)" opacity={0.85} />
          </div>
        )}
      </Table.Td>
      <Table.Td ta="right">
        <Text span inherit fw={600}>
          {card.meanRating?.toFixed(2)}
        </Text>
        <Text span size="xs" c="dimmed">
          {card.meanRating === null ? 'Unrated' : ` / ${max}`}
        </Text>
      </Table.Td>
      <Table.Td ta="right">{number(card.reviews)}</Table.Td>
    </Table.Tr>
  );
}
