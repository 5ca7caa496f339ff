// Writes the runtime as two files, wits.h and wits.c. Usage, from the project's root: node scripts/amalgamate.mjs FOLDER
//
// Headers are put where they are first included. A private name that two files share gets each file's name as a prefix,
// and a file's macros end with it, so that all can be one translation unit.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";

const TOKEN = /\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|\w+|->|\\\n|[^\S\n]+|[^]/g;
const INCLUDE = /^#include "(.*)".*$/gm;
const GUARD = /^#ifndef \w+_H$/m;
const KEYWORDS = /^(struct|union|enum|const|void|char|int|unsigned|float|double|bool|_\w+|u?int\d+_t|size_t)$/;

const PREAMBLE = `/* A shared library exports only what wits.h declares. */
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif
#include "wits.h"

/* A fused multiply-add rounds differently, and would part this build from the others. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored "-Wunused-function"
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-strict-aliasing")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* Only the tools that write the reference read the help of facts and actions. */
#define WT_HELP(text) NULL

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(hidden)
#endif
`;

const read = (path) => readFileSync(path, "utf8");
const isName = (text) => /^[A-Za-z_]\w*$/.test(text ?? "");
const macrosOf = (text) => [...new Set([...text.matchAll(/^#define (\w+)/gm)].map((match) => match[1]))];
const filesBelow = (folder) =>
    readdirSync(folder, { withFileTypes: true })
        .flatMap((entry) => (entry.isDirectory() ? filesBelow : (path) => [path])(`${folder}/${entry.name}`))
        .sort();

// Replaces includes. A header with a guard is given as `guarded` says; one without is a part of its includer.
function expand(path, guarded) {
    return read(path).replace(INCLUDE, (_, name) => {
        const header = ["include", "src", posix.dirname(path)].map((folder) => `${folder}/${name}`).find(existsSync);
        if (!header) throw new Error(`${path} includes ${name}, which does not exist`);
        return GUARD.test(read(header)) ? guarded(header) : expand(header, guarded);
    });
}

const included = new Set();

function once(header) {
    if (included.has(header)) return "";
    included.add(header);
    return expand(header, once);
}

// Each token, with its neighbours and the brackets that it is in: "(", "[", "{", "struct" or "enum".
function scan(text) {
    const tokens = text.match(TOKEN).map((word) => ({ word }));
    const code = [];
    const open = [];
    let directive = false;
    for (const token of tokens) {
        const { word } = token;
        directive = word === "#" || (directive && word !== "\n");
        if (/^(\s|\\\n|\/\*)/.test(word)) continue;
        const [earlier, before] = [code.at(-2)?.word, code.at(-1)?.word];
        Object.assign(token, { directive, before, earlier, open: [...open] });
        if (code.length > 0) code.at(-1).after = word;
        code.push(token);
        if (directive) continue;
        const tag = isName(before) && (KEYWORDS.test(before) ? before : earlier);
        if (word === "{") open.push(tag === "enum" ? tag : tag === "struct" || tag === "union" ? "struct" : word);
        else if (word === "(" || word === "[") open.push(word);
        else if (")]}".includes(word)) open.pop();
    }
    return tokens;
}

const isPointerName = (token) => token.before === "*" && token.earlier === "(" && token.after === ")";

// What is declared outside all functions. One of the file's `macros` there is taken to declare its first argument.
function declared(tokens, macros) {
    const names = new Set();
    let initialiser = false;
    for (const token of tokens.filter((each) => each.open && !each.directive)) {
        const { word, before, after, open } = token;
        if (open.length === 0 && "=;,".includes(word)) initialiser = word === "=";
        if (!isName(word) || KEYWORDS.test(word) || macros.includes(word) || initialiser) continue;
        const follows = isName(before) || before === "*" || before === "," || (before === "}" && after !== "(");
        const declarator = open.length === 0 && follows && "([=;,{".includes(after);
        const enumerator = open.at(-1) === "enum" && !open.includes("{") && "{,".includes(before);
        const inBrackets = open.length === 1 && open[0] === "(";
        const byMacro = before === "(" && macros.includes(token.earlier);
        if (declarator || enumerator || (inBrackets && (isPointerName(token) || byMacro))) names.add(word);
    }
    return names;
}

function isMember(token) {
    const { before, after, open } = token;
    const declares = open.at(-1) === "struct" ? ";,[:".includes(after) : open.at(-2) === "struct" && isPointerName(token);
    return before === "." || before === "->" || declares;
}

function parse(path) {
    const text = expand(path, (header) => `#include "${header}"`);
    const tokens = scan(text);
    const macros = macrosOf(text);
    return { path, tokens, macros, names: declared(tokens, macros) };
}

function enclose({ path, tokens, macros, names }, clashes) {
    const prefix = `${path.slice("src/".length, -".c".length).replace("/", "_")}_`;
    const isRenamed = (token) => names.has(token.word) && clashes(token.word) && !isMember(token);
    const text = tokens.map((token) => (isRenamed(token) ? prefix : "") + token.word).join("");
    const body = text.replace(INCLUDE, (_, header) => once(header));
    return `\n/* ---- ${path} ---- */\n${body}${macros.map((name) => `#undef ${name}\n`).join("")}`;
}

const folder = process.argv[2];
if (!folder) {
    console.error("usage: node scripts/amalgamate.mjs FOLDER");
    process.exit(2);
}
const files = filesBelow("src");
const units = files.filter((path) => path.endsWith(".c")).map(parse);
const guardedHeaders = files.filter((path) => GUARD.test(read(path))).map(parse);
const counts = new Map();
for (const { names } of [...units, ...guardedHeaders]) for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
const clashes = (name) => counts.get(name) > 1 && !/^(wt|wits)_/i.test(name);
const banner = `/* Generated from the sources of Wits.\n\n${read("LICENSE")}*/\n`;
const header = once("include/wits/wits.h");
const sources = units.map((unit) => enclose(unit, clashes));
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/wits.h`, banner + header);
writeFileSync(`${folder}/wits.c`, banner + PREAMBLE + sources.join(""));
