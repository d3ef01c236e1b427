import { Menu } from '@mantine/core';
import { EyeOff, Merge, Pencil } from 'lucide-react';
import { use, useState } from 'react';
import { isTrouble } from '../../messages/theme-basics.ts';
import { definedName, hide, merge } from '../../messages/theme-edits.ts';
import type { Theme } from '../../messages/themes.ts';
import { EditMenu, MergeSelect } from '../components/edit-menu.tsx';
import { Save } from '../data/use-editor.ts';
import { useRead } from '../data/use-read.ts';
import { EditDialog, optionOf, useNameField } from './edit-dialog.tsx';

interface ThemeProps {
  productId: string;
  theme: Theme;
}

/**
 * A product's taxonomy can override a theme of the server's file or of all products, but not take away its name.
 * The answer is undefined until the taxonomies are read.
 */
function useCanRename(productId: string) {
  const own = useRead('definitions', { productId }).data?.themes;
  const ofAllProducts = useRead('definitions', {}).data?.themes;
  return (theme: Theme) =>
    !theme.defined ||
    (own && ofAllProducts && definedName(theme, own) !== undefined && !ofAllProducts.has(theme.name));
}

export function ThemeMenu({
  labelled,
  onHidden,
  ...props
}: ThemeProps & { labelled?: boolean; onHidden?(): void }) {
  const save = use(Save);
  const [dialog, setDialog] = useState<'rename' | 'merge'>();
  if (!save) return null;
  const { theme } = props;
  const close = () => setDialog(undefined);
  return (
    <>
      <EditMenu name={theme.name} labelled={labelled}>
        <RenameItem {...props} onClick={() => setDialog('rename')} />
        <Menu.Item leftSection={<Merge size={14} />} onClick={() => setDialog('merge')}>
          Merge with…
        </Menu.Item>
        <Menu.Item leftSection={<EyeOff size={14} />} onClick={() => save(hide(theme), onHidden)}>
          Hide
        </Menu.Item>
      </EditMenu>
      {dialog === 'rename' && <RenameDialog {...props} onClose={close} />}
      {dialog === 'merge' && <MergeDialog {...props} onClose={close} />}
    </>
  );
}

function RenameItem({ productId, theme, onClick }: ThemeProps & { onClick(): void }) {
  const allowed = useCanRename(productId)(theme);
  return (
    <Menu.Item leftSection={<Pencil size={14} />} disabled={!allowed} onClick={onClick}>
      {allowed === false ? 'Named for all products' : 'Rename…'}
    </Menu.Item>
  );
}

function RenameDialog({ productId, theme, onClose }: ThemeProps & { onClose(): void }) {
  const save = use(Save);
  const { name, valid, field } = useNameField(productId, theme.name, [theme]);
  return (
    <EditDialog
      title="Rename the theme"
      about="It keeps its address, and the name stays as you write it."
      action="Rename"
      ready={valid}
      onSubmit={() => save?.(merge([theme], name))}
      onClose={onClose}
    >
      {field}
    </EditDialog>
  );
}

function MergeDialog({ productId, theme, onClose }: ThemeProps & { onClose(): void }) {
  const save = use(Save);
  const canRename = useCanRename(productId);
  const all = useRead('themes', { productId }).data?.themes ?? [];
  const [ids, setIds] = useState<string[]>([]);
  const others = all.filter(
    (other) =>
      other.id !== theme.id &&
      (isTrouble(theme) ? isTrouble(other) : other.kind === theme.kind) &&
      canRename(other),
  );
  const merged = [theme, ...others.filter(({ id }) => ids.includes(id))];
  const { name, valid, field } = useNameField(productId, theme.name, merged);
  return (
    <EditDialog
      title="Merge themes"
      about={`The themes that you choose become one with “${theme.name}”.`}
      action="Merge"
      ready={valid && merged.length > 1}
      onSubmit={() => save?.(merge(merged, name))}
      onClose={onClose}
    >
      {canRename(theme) && field}
      <MergeSelect
        placeholder="Search the themes"
        nothingFoundMessage="No other theme of this kind"
        data={others.map(optionOf)}
        value={ids}
        onChange={setIds}
      />
    </EditDialog>
  );
}
