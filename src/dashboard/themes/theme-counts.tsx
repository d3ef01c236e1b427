import { Box, Group, Stack, Text } from '@mantine/core';
import type { Theme } from '../../messages/themes.ts';
import { useLeading } from '../components/use-leading.tsx';
import { counted, KINDS, number } from '../format.ts';
import { ThemeMenu } from './theme-menu.tsx';
import { ThemeName, useThemeLink } from './theme-name.tsx';

interface ThemeCountsProps {
  productId: string;
  themes: Theme[];
}

const LEADING = 5;
const IN_A_LINE = 3;

const Dot = ({ kind }: Pick<Theme, 'kind'>) => (
  <Box w={7} h={7} flex="none" bdrs="xl" bg={KINDS[kind].fill} role="img" aria-label={KINDS[kind].label} />
);

export function ThemeCounts({ productId, themes }: ThemeCountsProps) {
  const [shown, more] = useLeading(themes, LEADING);
  return (
    <>
      <Stack gap={8}>
        {shown.map((theme) => (
          <Group key={theme.id} gap="xs" wrap="nowrap">
            <Dot kind={theme.kind} />
            <ThemeName productId={productId} theme={theme} />
            <Text className="figure" size="xs" c="dimmed" ml="auto" flex="none">
              {counted(theme.reviews, 'review')}
            </Text>
            <ThemeMenu productId={productId} theme={theme} />
          </Group>
        ))}
      </Stack>
      {more}
    </>
  );
}

/** The largest few, in little room. */
export function ThemeLine({ productId, themes }: ThemeCountsProps) {
  const linkTo = useThemeLink(productId);
  const largest = themes.toSorted((a, b) => b.reviews - a.reviews).slice(0, IN_A_LINE);
  return (
    <Group gap="2px 14px">
      {largest.map(({ id, name, kind, reviews }) => (
        <Group key={id} gap={5} wrap="nowrap" maw="100%">
          <Dot kind={kind} />
          <Text component="a" href={linkTo(id)} className="link" size="xs" dir="auto" truncate>
            {name}
          </Text>
          <Text size="xs" c="dimmed" flex="none">
            {number(reviews)}
          </Text>
        </Group>
      ))}
    </Group>
  );
}
