import { Badge, Button, Group, Table, Text } from '@mantine/core';
import { Tags } from 'lucide-react';
import { use } from 'react';
import type { Example, ThemeDefinition } from '../../messages/taxonomy.ts';
import { remove } from '../../messages/taxonomy-sections.ts';
import { isUnnamed } from '../../messages/theme-basics.ts';
import { showAgain } from '../../messages/theme-edits.ts';
import type { Theme } from '../../messages/themes.ts';
import { AspectChanges } from '../aspects/aspect-changes.tsx';
import { DetailHeading } from '../components/detail-heading.tsx';
import { Loaded } from '../components/loaded.tsx';
import { Notice } from '../components/notice.tsx';
import { Panel } from '../components/panel.tsx';
import { Save } from '../data/use-editor.ts';
import { useRead } from '../data/use-read.ts';
import { counted } from '../format.ts';
import { DefineButton } from '../themes/define-button.tsx';
import { KindBadge, useThemeLink } from '../themes/theme-name.tsx';
import type { ProductProps } from './product-props.ts';

export function Definitions({ ranking: { productId } }: ProductProps) {
  const read = useRead('definitions', { productId });
  const { themes = [], hidden = [] } = useRead('themes', { productId }).data ?? {};
  const foundName = (id: string) => [...themes, ...hidden].find((theme) => theme.id === id)?.name;
  return (
    <>
      <DetailHeading title="Your themes and aspects" />
      <AspectChanges productId={productId} />
      <Panel
        title="Defined and hidden"
        about="Removing one undoes all that you did to it. Themes that were found in the reviews come back as they were."
        actions={<DefineButton productId={productId} />}
      >
        <Loaded read={read}>
          {({ themes: definitions }) =>
            definitions.size === 0 ? (
              <Notice
                icon={Tags}
                title="None yet"
                about="The themes of this product that you define, rename, merge, teach or hide are listed here."
              />
            ) : (
              <Table verticalSpacing="xs" horizontalSpacing={6}>
                <Table.Tbody>
                  {[...definitions].reverse().map(([name, definition]) => (
                    <Row
                      key={name}
                      productId={productId}
                      name={name}
                      label={isUnnamed(name, definition) ? (foundName(name) ?? `Theme ${name}`) : name}
                      definition={definition}
                      theme={themes.find((theme) => (theme.defined ? theme.name : theme.id) === name)}
                    />
                  ))}
                </Table.Tbody>
              </Table>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}

interface RowProps {
  productId: string;
  name: string;
  /** The name, or what the reviews now call a theme that has none. */
  label: string;
  definition: ThemeDefinition;
  /** Absent while it is hidden or not yet counted. */
  theme?: Theme;
}

function Row({ productId, name, label, definition: { kind, hidden, examples, not }, theme }: RowProps) {
  const save = use(Save);
  const linkTo = useThemeLink(productId);
  const href = theme && linkTo(theme.id);
  const texts = (heading: string, all: Example[]) =>
    all.length > 0 && (
      <Text size="xs" c="dimmed" lineClamp={2}>
        {heading}:{' '}
        {all
          .map((each) => (typeof each === 'string' ? `“${each}”` : `a quotation of review ${each.reviewId}`))
          .join(', ')}
      </Text>
    );
  return (
    <Table.Tr>
      <Table.Td>
        <Group gap="2px 8px">
          <Text
            component="a"
            href={href}
            className={href && 'link'}
            size="sm"
            fw={600}
            dir="auto"
            miw={0}
            style={{ overflowWrap: 'anywhere' }}
          >
            {label}
          </Text>
          <KindBadge kind={kind} />
          {hidden ? (
            <Badge size="sm" color="gray">
              Hidden
            </Badge>
          ) : (
            <Text size="xs" c="dimmed">
              {theme ? counted(theme.reviews, 'review') : 'Counting…'}
            </Text>
          )}
        </Group>
        {texts('Examples', examples)}
        {texts('Does not belong', not)}
      </Table.Td>
      <Table.Td>
        <Group gap={6} justify="flex-end">
          {hidden && (
            <Button variant="default" size="xs" onClick={() => save?.(showAgain(name, label))}>
              Show again
            </Button>
          )}
          <Button
            variant="default"
            size="xs"
            onClick={() => save?.(remove('themes', name, `Removed the definition of “${label}”`))}
          >
            Remove
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}
