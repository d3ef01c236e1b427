import { Menu, TagsInput, TextInput } from '@mantine/core';
import { EyeOff, Merge, Pencil, Split } from 'lucide-react';
import { use, useState } from 'react';
import { MAX_ASPECT_NAME_LENGTH } from '../../messages/limits.ts';
import { addressOf, useAddress } from '../address.ts';
import { EditMenu, MergeSelect, useClosingDropdown } from '../components/edit-menu.tsx';
import { Save } from '../data/use-editor.ts';
import { useRead } from '../data/use-read.ts';
import { number } from '../format.ts';
import { EditDialog } from '../themes/edit-dialog.tsx';
import { hide, isSameEntry, merge, partsOf, rename, split } from './edits.ts';

interface AspectProps {
  productId: string;
  aspect: string;
}

type DialogProps = AspectProps & { onClose(): void };

export const asEntry = (typed: string) => typed.trim().toLowerCase();
export const isEntry = (entry: string) => /[\p{L}\p{N}]/u.test(entry);

/** On the aspect's own page it is `labelled`, and follows the aspect to its new name. */
export function AspectMenu({ labelled, ...props }: AspectProps & { labelled?: boolean }) {
  const save = use(Save);
  const { filter, replace } = useAddress();
  const [dialog, setDialog] = useState<'rename' | 'merge' | 'split'>();
  if (!save) return null;
  const { productId, aspect } = props;
  const close = () => setDialog(undefined);
  const leave = () => labelled && location.assign(addressOf('overview', { product: productId, ...filter }));
  return (
    <>
      <EditMenu name={aspect} labelled={labelled}>
        <Menu.Item leftSection={<Pencil size={14} />} onClick={() => setDialog('rename')}>
          Rename…
        </Menu.Item>
        <Menu.Item leftSection={<Merge size={14} />} onClick={() => setDialog('merge')}>
          Merge with…
        </Menu.Item>
        <Menu.Item leftSection={<Split size={14} />} onClick={() => setDialog('split')}>
          Split…
        </Menu.Item>
        <Menu.Item leftSection={<EyeOff size={14} />} onClick={() => save(hide(aspect), leave)}>
          Hide
        </Menu.Item>
      </EditMenu>
      {dialog === 'rename' && (
        <RenameDialog
          {...props}
          onClose={close}
          onRenamed={(name) => labelled && replace({ aspect: name })}
        />
      )}
      {dialog === 'merge' && <MergeDialog {...props} onClose={close} />}
      {dialog === 'split' && <SplitDialog {...props} onClose={close} />}
    </>
  );
}

const useAspects = (productId: string) => useRead('ranking', { productId }).data?.aspects ?? [];

function RenameDialog({
  productId,
  aspect,
  onClose,
  onRenamed,
}: DialogProps & { onRenamed(name: string): void }) {
  const save = use(Save);
  const [typed, setTyped] = useState(aspect);
  const name = asEntry(typed);
  const isTaken = useAspects(productId).some(({ id }) => id === name && id !== aspect);
  return (
    <EditDialog
      title="Rename the aspect"
      about="The name applies to all of this product’s reviews, past and future."
      action={isTaken ? 'Merge' : 'Rename'}
      ready={isEntry(name) && name !== aspect}
      onSubmit={() => save?.(isTaken ? merge([aspect], name) : rename(aspect, name), () => onRenamed(name))}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        description={isTaken && 'Another aspect has this name, so the two become one.'}
        inputWrapperOrder={['label', 'input', 'description']}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        maxLength={MAX_ASPECT_NAME_LENGTH}
        data-autofocus
      />
    </EditDialog>
  );
}

function MergeDialog({ productId, aspect, onClose }: DialogProps) {
  const save = use(Save);
  const others = useAspects(productId).filter(({ id }) => id !== aspect);
  const [ids, setIds] = useState<string[]>([]);
  return (
    <EditDialog
      title="Merge aspects"
      about={`The aspects that you choose count as “${aspect}”, in past and future reviews.`}
      action="Merge"
      ready={ids.length > 0}
      onSubmit={() => save?.(merge(ids, aspect))}
      onClose={onClose}
    >
      <MergeSelect
        placeholder="Search the aspects"
        nothingFoundMessage="No such aspect"
        data={others.map(({ id, reviews }) => ({ value: id, label: `${id} (${number(reviews)})` }))}
        value={ids}
        onChange={setIds}
      />
    </EditDialog>
  );
}

function SplitDialog({ productId, aspect, onClose }: DialogProps) {
  const save = use(Save);
  const own = useRead('definitions', { productId }).data;
  const written = useAspects(productId).find(({ id }) => id === aspect)?.terms ?? [];
  const [typed, setTyped] = useState<string[]>([]);
  const others = (terms: string[]) =>
    terms.filter(
      (term, place) =>
        isEntry(term) && ![aspect, ...terms.slice(0, place)].some((each) => isSameEntry(each, term)),
    );
  const terms = others(typed.map(asEntry));
  return (
    <EditDialog
      title="Split the aspect"
      about={`Each word that you choose or type leaves “${aspect}” and becomes an aspect of its own.`}
      action="Split"
      ready={terms.length > 0}
      onSubmit={() => save?.(split(aspect, terms))}
      onClose={onClose}
    >
      <TagsInput
        label="Words"
        placeholder="Choose or type a word"
        data={others([...(own ? partsOf(own, aspect) : []), ...written])}
        value={typed}
        onChange={setTyped}
        maxLength={MAX_ASPECT_NAME_LENGTH}
        {...useClosingDropdown()}
      />
    </EditDialog>
  );
}
