import { defineConfig } from 'vite';

// One script and one style sheet under fixed names: a report inlines exactly these two files.
export default defineConfig({
  root: 'src/dashboard',
  base: './',
  logLevel: 'warn',
  build: {
    outDir: '../../dist/dashboard',
    emptyOutDir: true,
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: { entryFileNames: 'assets/dashboard.js', assetFileNames: 'assets/dashboard[extname]' },
    },
  },
});
