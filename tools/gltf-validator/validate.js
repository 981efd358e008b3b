// Prints the Khronos validator's errors and warnings for each file, and fails on any error.
'use strict';

const fs = require('fs/promises');
const path = require('path');
const validator = require('gltf-validator');

const SEVERITIES = ['error', 'warning'];
const MAX_SHOWN = 20;

async function isValid(file) {
  const read = async (name) => new Uint8Array(await fs.readFile(name));
  const { issues } = await validator.validateBytes(await read(file), {
    maxIssues: 0, // no limit, so that hints cannot crowd out an error
    externalResourceFunction: (uri) =>
      read(path.resolve(path.dirname(file), decodeURIComponent(uri))),
  });
  const shown = issues.messages
    .filter(({ severity }) => severity < SEVERITIES.length)
    .sort((a, b) => a.severity - b.severity)
    .slice(0, MAX_SHOWN);
  for (const { severity, code, pointer, message } of shown) {
    console.log(`${file}: ${SEVERITIES[severity]} ${code} ${pointer ?? ''}: ${message}`);
  }
  console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
  return issues.numErrors === 0;
}

async function main() {
  for (const file of process.argv.slice(2)) {
    const valid = await isValid(file).catch((error) => console.log(`${file}: ${error}`));
    if (!valid) {
      process.exitCode = 1;
    }
  }
}

main();
