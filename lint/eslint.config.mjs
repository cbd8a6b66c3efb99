import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

export default [
  { ignores: ['build*/', '.deps/', '.runtimes/'] },
  js.configs.recommended,
  {
    plugins: { stylistic },
    rules: {
      'eqeqeq': ['error', 'always', { null: 'ignore' }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all', ignoreReadBeforeAssign: true }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', varsIgnorePattern: '^_' }],
      'stylistic/max-len': ['error', { code: 100, ignoreUrls: true, ignoreRegExpLiterals: true }],
      'stylistic/no-tabs': 'error',
      'stylistic/no-trailing-spaces': 'error',
      'stylistic/quotes': ['error', 'single', { avoidEscape: true }],
      'stylistic/semi': 'error',
    },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { files: ['**/detected-module.js'], languageOptions: { sourceType: 'module' } },
  // The oracle's JavaScript runs on bare QuickJS, and the reports' scripts in a browser.
  { ignores: ['oracle/**/*.js', 'harness/**'], languageOptions: { globals: globals.node } },
  { files: ['harness/**'], languageOptions: { globals: globals.browser, sourceType: 'script' } },
  {
    // Programs under test spin, throw and leave things unfinished on purpose, and a header is one
    // line however long. Undefined names and dead variables are still mistakes there.
    files: ['cases/**', 'tests/**', 'bench/**'],
    rules: {
      'no-constant-condition': 'off',
      'no-empty': 'off',
      'no-unreachable': 'off',
      'no-unsafe-finally': 'off',
      'require-yield': 'off',
      'stylistic/max-len': ['error', { code: 100, ignoreComments: true }],
    },
  },
  // Kept byte for byte as they were when their outputs were recorded.
  { ignores: ['tests/evidence/'] },
];
