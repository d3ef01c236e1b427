import { Badge, Text } from '@mantine/core';
import type { Theme } from '../../messages/themes.ts';
import { addressOf, useAddress } from '../address.ts';
import { KINDS } from '../format.ts';

/** The address of a theme of a product, under the present filter. */
export function useThemeLink(product: string) {
  const { filter } = useAddress();
  return (theme: string) => addressOf('theme', { product, theme, ...filter });
}

export function KindBadge({ kind }: Pick<Theme, 'kind'>) {
  return (
    <Badge size="sm" color={KINDS[kind].badge} flex="none">
      {KINDS[kind].label}
    </Badge>
  );
}

export function ThemeName({ productId, theme }: { productId: string; theme: Theme }) {
  const href = useThemeLink(productId)(theme.id);
  return (
    <Text size="sm">
      <Text component="a" href={href} className="link" dir="auto" inherit fw={600} mr={4}>
        {theme.name}
      </Text>{' '}
      {theme.kind === 'request' && <KindBadge kind={theme.kind} />}
    </Text>
  );
}
