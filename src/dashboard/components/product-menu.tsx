import { ActionIcon, Menu, TextInput } from '@mantine/core';
import { Ellipsis, Merge, Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { MAX_NAME_LENGTH } from '../../messages/limits.ts';
import type { Ranking } from '../../messages/ranking.ts';
import { addressOf } from '../address.ts';
import { deleteProduct, mergeProduct, renameProduct } from '../data/product-edits.ts';
import { counted, nameOf } from '../format.ts';
import { ProductSelect } from './product-select.tsx';
import { WriteDialog } from './write-dialog.tsx';

type DialogProps = { ranking: Ranking; onClose(): void };

const EDITS = [
  { label: 'Rename…', Icon: Pencil, Dialog: Rename },
  { label: 'Merge into another product…', Icon: Merge, Dialog: MergeInto },
  { label: 'Delete…', Icon: Trash2, Dialog: Delete },
];

export function ProductMenu({ ranking }: { ranking: Ranking }) {
  const [open, setOpen] = useState<(typeof EDITS)[number]>();
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon variant="default" size={30} aria-label="Manage this product">
            <Ellipsis size={16} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {EDITS.map((edit) => (
            <Menu.Item key={edit.label} leftSection={<edit.Icon size={14} />} onClick={() => setOpen(edit)}>
              {edit.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {open && <open.Dialog ranking={ranking} onClose={() => setOpen(undefined)} />}
    </>
  );
}

function Rename({ ranking, onClose }: DialogProps) {
  const [name, setName] = useState(nameOf(ranking));
  return (
    <WriteDialog
      title="Rename this product"
      about={`Its id stays “${ranking.productId}”, so links, imports and feeds still find it.`}
      action="Rename"
      ready={name.trim() !== ''}
      write={() => renameProduct(ranking.productId, name.trim())}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        value={name}
        maxLength={MAX_NAME_LENGTH}
        onChange={(event) => setName(event.currentTarget.value)}
        data-autofocus
      />
    </WriteDialog>
  );
}

function MergeInto({ ranking, onClose }: DialogProps) {
  const [into, setInto] = useState('');
  return (
    <WriteDialog
      title="Merge into another product"
      about={`The ${counted(ranking.reviews, 'review')} of “${nameOf(ranking)}” move to the product that you choose, and so will any sent later. A review that both have counts once. Your edits of its themes and aspects do not move, and this cannot be undone here.`}
      action="Merge"
      ready={into !== ''}
      write={() => mergeProduct(ranking.productId, into)}
      onDone={() => location.assign(addressOf('overview', { product: into }))}
      onClose={onClose}
    >
      <ProductSelect
        chosen={{ productId: into || undefined }}
        onChange={({ productId = '' }) => setInto(productId)}
        besides={ranking.productId}
      />
    </WriteDialog>
  );
}

function Delete({ ranking, onClose }: DialogProps) {
  return (
    <WriteDialog
      title="Delete this product?"
      about={`“${nameOf(ranking)}” and its ${counted(ranking.reviews, 'review')} are erased. Only importing them again brings them back.`}
      action="Delete product"
      isDestructive
      write={() => deleteProduct(ranking.productId)}
      onDone={() => location.assign(addressOf(''))}
      onClose={onClose}
    />
  );
}
