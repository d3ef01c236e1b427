import { Button, Checkbox, PasswordInput, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { needsToken } from '../data/backend.ts';
import { checkToken } from '../data/server.ts';
import { saveToken } from '../data/token.ts';
import { describeFailure } from '../format.ts';
import { Panel } from './panel.tsx';

interface TokenFormProps {
  title: string;
  needs?: 'read' | 'write';
  onSaved(): void;
}

/** A token is saved only once the server has accepted it, so a wrong one never takes the place of a good one. */
export function TokenForm({ title, needs = 'write', onSaved }: TokenFormProps) {
  const [token, setToken] = useState('');
  const [remember, setRemember] = useState(false);
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => checkToken(token.trim(), needs),
    onSuccess: () => {
      saveToken(token.trim(), remember);
      onSaved();
    },
  });
  return (
    <Panel title={title} about="Whoever runs the server has its read and write tokens.">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <Stack>
          <PasswordInput
            label="Token"
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
            error={
              error &&
              (needsToken(error) ? 'The server did not accept that token for this.' : describeFailure(error))
            }
            // A header can carry nothing else.
            pattern="[ -~]+"
            required
            withAsterisk={false}
            autoFocus
          />
          <Checkbox
            label="Remember on this device"
            checked={remember}
            onChange={() => setRemember(!remember)}
          />
          <Button type="submit" loading={isPending}>
            Continue
          </Button>
        </Stack>
      </form>
    </Panel>
  );
}
