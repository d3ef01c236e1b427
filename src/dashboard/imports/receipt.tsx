import { Button, Group, Stack } from '@mantine/core';
import type { ImportReceipt } from '../../messages/imports.ts';
import { addressOf } from '../address.ts';
import { Panel } from '../components/panel.tsx';
import { counted } from '../format.ts';
import { Counts, Skips } from './outcome.tsx';
import { UndoButton } from './undo-button.tsx';

const PRODUCTS_LINKED = 3;

export function Receipt({
  name,
  receipt,
  onUndone,
}: {
  name: string;
  receipt: ImportReceipt;
  onUndone(id: string): void;
}) {
  const { id, accepted, products } = receipt;
  return (
    <div role="status">
      <Panel
        title={`Imported ${counted(accepted, 'review')} of ${counted(products.length, 'product')}`}
        about={name}
        actions={<UndoButton id={id} name={name} onUndone={onUndone} />}
      >
        <Stack gap="sm">
          <Counts receipt={receipt} />
          <Skips receipt={receipt} />
          <Group gap="xs">
            {products.length <= PRODUCTS_LINKED ? (
              products.map((product) => (
                <Button key={product} component="a" href={addressOf('overview', { product })} maw="100%">
                  Open {product}
                </Button>
              ))
            ) : (
              <Button component="a" href={addressOf('')}>
                See all products
              </Button>
            )}
          </Group>
        </Stack>
      </Panel>
    </div>
  );
}
