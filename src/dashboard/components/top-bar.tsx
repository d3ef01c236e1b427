import {
  ActionIcon,
  Box,
  Button,
  Container,
  Group,
  Text,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { Columns2, LayoutList, LogOut, type LucideIcon, Moon, Sun, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { addressOf, useAddress } from '../address.ts';
import { report } from '../data/report.ts';
import { forgetToken, savedToken } from '../data/token.ts';
import type { Connection } from '../data/use-live.ts';
import logo from '../icon.svg?inline';

const SECTIONS = [
  { view: '', label: 'Products', Icon: LayoutList },
  { view: 'compare', label: 'Compare', Icon: Columns2 },
  { view: 'import', label: 'Import', Icon: Upload },
];

export function TopBar({ status, onSkip }: { status: ReactNode; onSkip(): void }) {
  const { view, params } = useAddress();
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const current = params.product ? '' : view;
  return (
    <header className="top-bar">
      <Container size={1360} px={{ base: 'sm', sm: 'xl' }}>
        <Group h={54} gap={4} wrap="nowrap">
          <Box className="skip-link" component="button" onClick={onSkip} mr="xs">
            Skip to content
          </Box>
          <Group
            renderRoot={(props) => <a href={addressOf('')} {...props} />}
            className="link"
            gap={8}
            mr={{ base: 4, sm: 'lg' }}
            wrap="nowrap"
            aria-label="aspectrank"
          >
            <img src={logo} alt="" width={26} height={26} />
            <Text fw={650} lts="-0.02em" visibleFrom={report ? undefined : 'sm'}>
              aspectrank
            </Text>
          </Group>
          {!report && (
            <Group component="nav" aria-label="Sections" gap={2} wrap="nowrap">
              {SECTIONS.map(({ view, label, Icon }) => (
                <Button
                  key={view}
                  component="a"
                  href={addressOf(view)}
                  aria-label={label}
                  aria-current={view === current}
                  variant={view === current ? 'light' : 'subtle'}
                  color={view === current ? undefined : 'gray'}
                  size="compact-sm"
                  h={32}
                  px={10}
                  fw={500}
                >
                  <Icon size={16} />
                  <Box component="span" visibleFrom="sm" ml={6}>
                    {label}
                  </Box>
                </Button>
              ))}
            </Group>
          )}
          <Group ml="auto" gap={4} wrap="nowrap">
            {status}
            <IconButton
              label={`Use the ${other} theme`}
              icon={other === 'dark' ? Moon : Sun}
              onClick={() => setColorScheme(other)}
            />
          </Group>
        </Group>
      </Container>
    </header>
  );
}

const STATES = {
  connecting: ['Connecting', 'var(--neutral)'],
  locked: ['Locked', 'var(--neutral)'],
  paused: ['Paused', 'var(--neutral)'],
  live: ['Live', 'var(--praise)'],
  disconnected: ['Offline', 'var(--complaint)'],
};

export function LiveControls(props: {
  connection: Connection;
  paused: boolean;
  onPause(paused: boolean): void;
}) {
  const { connection, paused, onPause } = props;
  const [label, color] = STATES[paused ? 'paused' : connection];
  const signOut = () => {
    forgetToken();
    location.reload();
  };
  return (
    <>
      <Tooltip label={paused ? 'Resume updates' : 'Pause updates, to read in peace'}>
        <Button
          variant="default"
          size="compact-sm"
          radius="xl"
          px="sm"
          fw={500}
          onClick={() => onPause(!paused)}
          leftSection={<Box w={8} h={8} bdrs="xl" bg={color} />}
        >
          {label}
        </Button>
      </Tooltip>
      {savedToken() && <IconButton label="Forget the token" icon={LogOut} onClick={signOut} />}
    </>
  );
}

function IconButton({ label, icon: Icon, onClick }: { label: string; icon: LucideIcon; onClick(): void }) {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" size="lg" aria-label={label} onClick={onClick}>
        <Icon size={18} />
      </ActionIcon>
    </Tooltip>
  );
}
