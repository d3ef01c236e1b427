import { Button, Menu, Modal, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { BellOff, Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Alert, AlertAction } from '../../messages/alert.ts';
import { needsToken } from '../data/backend.ts';
import { request } from '../data/server.ts';
import { queryClient } from '../data/use-read.ts';
import { describeFailure } from '../format.ts';
import { TokenForm } from './token-form.tsx';

const DAY_MS = 86_400_000;
const MUTES: [label: string, days?: number][] = [
  ['For a week', 7],
  ['For 30 days', 30],
  ['Until it is unmuted'],
];

/** Buttons that acknowledge and mute an alert, or take that back. */
export function AlertActions({ alert }: { alert: Alert }) {
  const { mutate, reset, variables, error, isPending } = useMutation({
    mutationFn: ({ action, days }: { action: AlertAction; days?: number }) => {
      const until = days && new Date(Date.now() + days * DAY_MS).toISOString();
      return request(
        ['products', alert.productId, 'alerts', alert.id, action],
        { until },
        { method: 'POST' },
      );
    },
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['alerts'] }),
  });
  const style = { variant: 'default', size: 'xs', disabled: isPending };
  const button = (action: AlertAction, label: string, icon?: ReactNode) => (
    <Button {...style} leftSection={icon} onClick={() => mutate({ action })}>
      {label}
    </Button>
  );
  return (
    <>
      {alert.status === 'open' &&
        (alert.acknowledgedAt
          ? button('unacknowledge', 'Unacknowledge')
          : button('acknowledge', 'Acknowledge', <Check size={14} />))}
      {alert.muted ? (
        button('unmute', 'Unmute')
      ) : (
        <Menu>
          <Menu.Target>
            <Button {...style} leftSection={<BellOff size={14} />} rightSection={<ChevronDown size={14} />}>
              Mute
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Label>Announce nothing of this, or of later alerts like it</Menu.Label>
            {MUTES.map(([label, days]) => (
              <Menu.Item key={label} onClick={() => mutate({ action: 'mute', days })}>
                {label}
              </Menu.Item>
            ))}
          </Menu.Dropdown>
        </Menu>
      )}
      {error && !needsToken(error) && (
        <Text role="alert" size="xs" c="var(--complaint-text)">
          Not saved. {describeFailure(error)}
        </Text>
      )}
      <Modal opened={needsToken(error)} onClose={reset} withCloseButton={false} padding={0} radius="lg">
        <TokenForm title="This needs the write token" onSaved={() => variables && mutate(variables)} />
      </Modal>
    </>
  );
}
