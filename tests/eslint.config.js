// Run from the project's root: see tests.mk.
import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ['**/*.ts'] })),
  { files: ['tests/**'], languageOptions: { globals: globals.node } },
  { files: ['tests/e2e/pages/*.js', 'api/**/*.js'], languageOptions: { globals: globals.browser } },
];
