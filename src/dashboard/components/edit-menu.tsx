import { ActionIcon, Button, Menu, MultiSelect, type MultiSelectProps } from '@mantine/core';
import { Ellipsis, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** The look of a control beside a quotation's facts. */
export const QUIET = {
  variant: 'subtle',
  color: 'gray',
  c: 'dimmed',
  size: 'compact-xs',
  fw: 500,
  flex: 'none',
} as const;

/** The edits of one theme or aspect: behind three dots in a list, or behind a `labelled` button on its own page. */
export function EditMenu({
  name,
  labelled,
  children,
}: {
  name: string;
  labelled?: boolean;
  children: ReactNode;
}) {
  return (
    <Menu position="bottom-end" shadow="xl">
      <Menu.Target>
        {labelled ? (
          <Button variant="default" size="xs" flex="none" leftSection={<Pencil size={14} />}>
            Edit
          </Button>
        ) : (
          <ActionIcon variant="subtle" color="gray" size="sm" aria-label={`Edit ${name}`}>
            <Ellipsis size={16} />
          </ActionIcon>
        )}
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

/** Closes a list of several choices after each. Left open, it would cover its dialog's buttons. */
export function useClosingDropdown() {
  const [dropdownOpened, setOpened] = useState(false);
  const close = () => setOpened(false);
  return {
    dropdownOpened,
    onDropdownOpen: () => setOpened(true),
    onDropdownClose: close,
    onOptionSubmit: close,
  };
}

export function MergeSelect(props: MultiSelectProps) {
  return <MultiSelect label="Merge with" searchable hidePickedOptions {...useClosingDropdown()} {...props} />;
}
