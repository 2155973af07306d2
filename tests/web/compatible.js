// Lint the big screen, with every script and style sheet that it loads, for the oldest browser that
// it must run on. Televisions sold in 2022 have Chromium 85. The loader must parse as ES5.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ESLint } from "eslint";
import webApis from "eslint-plugin-compat";
import language from "eslint-plugin-es-x";
import stylelint from "stylelint";

const OLDEST = "chrome 85";
const PAGE = fileURLToPath(new URL("../../client/web/page", import.meta.url));
// An older browser ignores each of these, and loses nothing that the big screen needs.
const HARMLESS = [
	"properties.accent-color",
	"properties.forced-color-adjust",
	"at-rules.media.forced-colors",
	"selectors.focus-visible",
];

const found = (file, pattern) => [...readFileSync(file, "utf8").matchAll(pattern)].map((m) => m[1]);
const linked = found(join(PAGE, "tv/index.html"), /(?:href|src)="([^"]+)"/g);
const ending = (end) => linked.filter((url) => url.endsWith(end)).map((url) => join(PAGE, url));
const sheets = ending(".css");
const scripts = new Set(ending(".js"));
for (const file of scripts) {
	for (const path of found(file, /"(\.[^"]+\.js)"/g)) scripts.add(join(dirname(file), path));
}

// Chromium 85 has all of ES2021. A newer method is refused by its name, whatever it is called on,
// except for those of iterators, which share their names with the old methods of arrays.
const es2021 = language.configs["flat/restrict-to-es2021"];
const namesakes = Object.keys(es2021.rules).filter((rule) => rule.includes("iterator-prototype"));
const eslint = new ESLint({
	cwd: PAGE,
	overrideConfigFile: true,
	overrideConfig: [
		es2021,
		{
			plugins: { webApis },
			settings: { targets: [OLDEST], "es-x": { aggressive: true } },
			rules: {
				"webApis/compat": "error",
				"es-x/no-class-instance-fields": "off", // Chromium has had these since 72.
				...Object.fromEntries(namesakes.map((rule) => [rule, ["error", { aggressive: false }]])),
			},
		},
		{ files: ["loader.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
	],
});
const results = await eslint.lintFiles([...scripts, "loader.js"]);
const allow = { features: HARMLESS, partialImplementation: true };
const styles = await stylelint.lint({
	files: sheets,
	formatter: "unix",
	config: {
		plugins: ["stylelint-browser-compat"],
		rules: {
			"plugin/browser-compat": [true, { browserslist: [OLDEST], allow }],
			// The plugin does not look inside @keyframes, where these are the likely ones.
			"property-disallowed-list": ["translate", "rotate", "scale"],
		},
	},
});

console.log((await eslint.loadFormatter()).format(results) + styles.report);
console.log(`Checked ${scripts.size} scripts and ${sheets.length} style sheets for ${OLDEST}.`);
process.exitCode = Number(styles.errored || results.some(({ errorCount }) => errorCount));
