import { Button, Checkbox, PasswordInput, Stack } from '@mantine/core';
import { useState } from 'react';
import { savedToken, saveToken } from '../data/token.ts';
import { Panel } from './panel.tsx';

export function TokenForm({ title, onSaved }: { title: string; onSaved(): void }) {
  const [token, setToken] = useState('');
  const [remember, setRemember] = useState(false);
  return (
    <Panel title={title} about="Whoever runs the server has its read and write tokens.">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          saveToken(token.trim(), remember);
          onSaved();
        }}
      >
        <Stack>
          <PasswordInput
            label="Token"
            value={token}
            onChange={(event) => setToken(event.currentTarget.value)}
            error={savedToken() && !token && 'The server did not accept the last token for this.'}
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
          <Button type="submit">Continue</Button>
        </Stack>
      </form>
    </Panel>
  );
}
