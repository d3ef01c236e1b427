import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { NotFoundError } from '../../messages/errors.ts';
import { Taxonomy, ThemeName } from '../../messages/taxonomy.ts';
import { type Edit, saveEdit } from '../../messages/taxonomy-sections.ts';
import { define, merge } from '../../messages/theme-edits.ts';
import { type Theme, ThemeKind, Themes } from '../../messages/themes.ts';
import { retry } from '../../retry.ts';
import { type Client, Refusal } from '../../server/client.ts';
import { productId } from './read-tools.ts';
import { reply } from './replies.ts';

const themeId = z.string().describe("A theme's id, as get_themes gives it");
const ATTEMPTS = 5;

/** They edit a product's stored taxonomy as the dashboard does, so a person can see each edit there, and remove it. */
export function addWriteTools(server: McpServer, client: Client): void {
  function add<Input extends z.ZodObject<{ productId: typeof productId }>>(
    name: string,
    description: string,
    inputSchema: Input,
    editOf: (input: z.infer<Input>, themeOf: (id: string) => Theme) => Edit,
  ): void {
    const strict: z.ZodObject = inputSchema.strict();
    const annotations = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: strict, annotations }, async (given) => {
      const input = given as z.infer<Input>;
      const { themes } = await client.get(['products', input.productId, 'themes'], Themes);
      const edit = editOf(input, (id) => {
        const theme = themes.find((each) => each.id === id || each.formerIds.includes(id));
        if (!theme) throw new NotFoundError(`The product has no theme with the id ${JSON.stringify(id)}.`);
        return theme;
      });
      await save(client, input.productId, edit);
      return reply({ done: `${edit.done}. get_themes shows it within a few seconds.` });
    });
  }

  add(
    'rename_theme',
    'Gives a theme a name of its own. Its id and its reviews stay.',
    z.object({ productId, theme: themeId, name: ThemeName }),
    ({ theme, name }, themeOf) => merge([themeOf(theme)], name),
  );
  add(
    'merge_themes',
    "Makes one theme of several that are the same thing in other words. It has the first one's id.",
    z.object({ productId, themes: z.array(themeId).min(2), name: ThemeName }),
    ({ themes, name }, themeOf) => merge([...new Set(themes.map(themeOf))], name),
  );
  add(
    'define_theme',
    'Adds a theme, which is then counted through all of the history. A few examples in the words of reviews make it exact.',
    z.object({
      productId,
      name: ThemeName,
      kind: ThemeKind.default('problem'),
      examples: z.array(z.string()).default([]),
    }),
    ({ name, kind, examples }) => define(name, kind, examples),
  );
}

function save(client: Client, productId: string, edit: Edit): Promise<unknown> {
  const attempt = () =>
    saveEdit(edit, productId, {
      async read(product) {
        const response = await client.write('GET', ['taxonomy'], undefined, { product });
        return { taxonomy: Taxonomy.parse(await response.json()), etag: response.headers.get('etag') ?? '' };
      },
      write: (product, taxonomy, etag) =>
        client.write('PUT', ['taxonomy'], taxonomy, { product }, { 'if-match': etag }),
    });
  return retry(attempt, {
    firstWaitMs: 0,
    longestWaitMs: 0,
    curable: (error, failures) => error instanceof Refusal && error.status === 412 && failures < ATTEMPTS,
  });
}
