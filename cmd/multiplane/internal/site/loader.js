// Loads a Multiplane game and runs it. The game fills the page, or the element whose id is in
// this script's data-element attribute. build has the address and the size of the WebAssembly.
async function playMultiplane(build) {
	const script = document.currentScript;
	const elementID = script.dataset.element ?? "";

	// Notice is the box that stands in for the game while it loads, and after it has ended.
	class Notice {
		constructor(parent) {
			this.parent = parent;
			this.box = document.createElement("div");
			this.box.className = "multiplane-notice";
			this.box.style.cssText = "display:grid;place-content:center;box-sizing:border-box;padding:1em;overflow:auto;" +
				"background:#000;color:#eee;font:16px sans-serif;" + (parent === document.body ? "position:fixed;inset:0" : "height:100%");
		}

		show(...children) {
			this.box.replaceChildren(...children);
			this.parent.append(this.box);
		}

		hide() {
			this.box.remove();
		}

		// showProgress returns a function that takes the number of bytes so far.
		showProgress(size) {
			const bar = document.createElement("progress");
			bar.max = size;
			bar.value = 0;
			bar.setAttribute("aria-label", "Loading");
			this.show(bar);
			return (loaded) => { bar.value = loaded; };
		}

		showError(message) {
			const heading = document.createElement("strong");
			heading.textContent = "The game has stopped.";
			const text = document.createElement("pre");
			text.style.cssText = "white-space:pre-wrap;overflow-wrap:anywhere;max-height:70vh;overflow:auto";
			text.textContent = message;
			this.box.setAttribute("role", "alert");
			this.show(heading, text);
		}
	}

	// compile works while the file arrives, whatever type the server gives it.
	async function compile(onProgress) {
		if (location.protocol === "file:") {
			throw new Error("A browser cannot load the game from a file. Upload the folder, or run multiplane web with --serve.");
		}
		const response = await fetch(new URL(build.address, script.src));
		if (!response.ok) {
			throw new Error(`${response.url}: the server answered ${response.status} ${response.statusText}`);
		}
		let loaded = 0;
		const counted = response.body.pipeThrough(new TransformStream({
			transform(chunk, stream) {
				loaded += chunk.length;
				onProgress(loaded);
				stream.enqueue(chunk);
			},
		}));
		return WebAssembly.compileStreaming(new Response(counted, { headers: { "Content-Type": "application/wasm" } }));
	}

	// recordOutput returns an object whose text is the end of what the game prints.
	function recordOutput() {
		const mostCharacters = 20000;
		const output = { text: "" };
		const decoder = new TextDecoder();
		const write = globalThis.fs.writeSync;
		globalThis.fs.writeSync = (file, bytes) => {
			output.text = (output.text + decoder.decode(bytes, { stream: true })).slice(-mostCharacters);
			return write.call(globalThis.fs, file, bytes);
		};
		return output;
	}

	// run returns the program's exit status.
	async function run(module, flags) {
		const go = new Go();
		let status = 0;
		go.argv = ["game", ...flags.map(([name, value]) => value === "" ? `--${name}` : `--${name}=${value}`)];
		go.env = { MULTIPLANE_ELEMENT: elementID };
		go.exit = (code) => {
			status = code;
			go._scheduledTimeouts?.forEach((timer) => clearTimeout(timer)); // each would throw on waking the ended program
		};
		await go.run(await WebAssembly.instantiate(module, go.importObject));
		return status;
	}

	// play returns why the game failed, or "". Hosts and links add parameters of their own to an
	// address, so a program that stops at a flag it does not know is started again without it.
	async function play(module, parent) {
		let failure = "";
		parent.addEventListener("multiplaneend", (event) => { failure = event.detail; });
		const output = recordOutput();
		let flags = [...new URLSearchParams(location.search)].filter(([name]) => /^\w[\w.-]*$/.test(name));
		for (;;) {
			output.text = "";
			const status = await run(module, flags);
			if (failure !== "" || status === 0) {
				return failure;
			}
			const unknown = /(?:flag provided but not defined|unknown flag): -+(\S+)/.exec(output.text)?.[1];
			if (!flags.some(([name]) => name === unknown)) {
				return output.text.trim() || `It ended with status ${status}.`;
			}
			console.warn(`The game has no flag ${unknown}, and starts again without it.`);
			flags = flags.filter(([name]) => name !== unknown);
		}
	}

	if (document.readyState === "loading") {
		await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
	}
	const parent = document.getElementById(elementID) ?? document.body;
	const notice = new Notice(parent);
	parent.addEventListener("multiplanestart", () => notice.hide());
	// After the first frame the game runs in the browser's callbacks, so a crash of WebAssembly comes as an event.
	addEventListener("error", (event) => {
		if (event.error instanceof WebAssembly.RuntimeError) {
			notice.showError(event.message);
		}
	});
	try {
		const failure = await play(await compile(notice.showProgress(build.size)), parent);
		if (failure === "") {
			notice.show("The game has ended. Reload the page to play again.");
		} else {
			notice.showError(failure);
		}
	} catch (error) {
		notice.showError(error.message);
	}
}
