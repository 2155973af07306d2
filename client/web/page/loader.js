// Says that the page is loading, loads it again if a file is lost, and then says what to do.
// This script is copied into each page, so it cannot be lost itself. It is written in ES5,
// because it must also run in a browser that is too old for everything else.

// biome-ignore-all lint/style/useTemplate: ES5 has no template strings.

(function load() {
	var TRIES = 3;
	var STALLED_MS = 15000;
	var REST_MS = 1000;
	var box = /** @type {HTMLElement} */ (document.getElementById("loader"));
	var app = /** @type {HTMLElement} */ (document.getElementById("app"));
	// A window's name outlasts a reload, even where storage is turned off.
	var reloads = Number(window.name.replace("reloads:", "")) || 0;
	var tries = reloads;
	var fileLost = false;
	var arrived = document.body.textContent.length;
	var timer = setTimeout(check, STALLED_MS);
	var watcher = new MutationObserver(drawn);

	/** @param {string} what */
	function say(what) {
		[].forEach.call(box.children, function show(/** @type {HTMLElement} */ part) {
			part.hidden = part.className.split(" ").indexOf(what) < 0;
		});
		box.hidden = false;
		watcher.observe(app, { childList: true, characterData: true, subtree: true });
	}

	function drawn() {
		if (fileLost) return;
		clearTimeout(timer);
		watcher.disconnect();
		box.hidden = true;
		window.name = "";
	}

	/** A slow network is left alone for as long as more of this page, or new files, keep arriving. */
	function check() {
		var before = arrived;
		arrived = performance.getEntriesByType("resource").filter(function first(entry) {
			return performance.getEntriesByName(entry.name)[0] === entry;
		}).length;
		arrived += document.body.textContent.length;
		if (arrived > before) timer = setTimeout(check, STALLED_MS);
		else retry();
	}

	/** Asks for the page first, because reloading with the host out of reach would lose this one. */
	function retry() {
		var request = new XMLHttpRequest();
		say(tries >= TRIES ? "stuck" : "again");
		clearTimeout(timer);
		if (reloads >= TRIES) return;
		request.open("HEAD", location.href);
		request.timeout = STALLED_MS;
		request.onloadend = function answered() {
			tries += 1;
			if (box.hidden) return;
			if (request.status !== 200) timer = setTimeout(retry, REST_MS);
			else {
				window.name = "reloads:" + (reloads + 1);
				location.reload();
			}
		};
		request.send();
	}

	function broken() {
		clearTimeout(timer);
		say("broken");
	}

	function lost() {
		if (box.hidden || fileLost) return;
		fileLost = true;
		clearTimeout(timer);
		timer = setTimeout(retry, REST_MS * reloads);
	}

	/** @param {ErrorEvent} event */
	function failed(event) {
		var tag = /** @type {Element} */ (event.target).tagName;
		if (tag === "SCRIPT") lost();
		else if (/^data|^(https?:)?\/.*\.js$/.test(event.filename) && !fileLost) broken();
	}

	box.style.cssText = "position:fixed;top:0;left:0;right:0;z-index:99;padding:1em;";
	box.style.cssText += "background:#170f0d;color:#fdf1dd;font-size:1.3rem;text-align:center";
	/** @type {HTMLElement} */ (box.lastElementChild).onclick = function reload() {
		window.name = "";
		location.reload();
	};
	addEventListener("error", failed, true);
	document.addEventListener("readystatechange", function cutShort() {
		if (!document.querySelector("script[type=module]")) lost();
	});
	addEventListener("unhandledrejection", function rejected() {
		if (!box.hidden) broken();
	});
	say(tries ? "again" : "loading");
	if (!("noModule" in document.createElement("script"))) broken();
})();
