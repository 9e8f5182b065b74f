// Run it with `make pyodide`, which first gathers the wheels.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { loadPyodide } from "pyodide";
import { loadBideuchre, playOneDeal } from "./deal.mjs";

const read = async (path) => new Uint8Array(await readFile(new URL(path, import.meta.url)));
const pyodide = await loadPyodide();
const spectator = playOneDeal(pyodide, await loadBideuchre(pyodide, read), console.log);

assert.deepEqual([spectator.seat, spectator.hand, spectator.tricks.length], [null, [], 8]);
assert.equal(spectator.calls[0].action.text, "bid 4 spades");
