// Times Multiplane and PixiJS on the scenes that the server lists, and posts the results to it.

const width = 1280, height = 720, side = 16, turns = 4;

// While drawing is stubbed out, a frame costs only what the page's own thread does.
let stubbed = true;
for (const name of ["clear", "clearBufferfv", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
	const real = WebGL2RenderingContext.prototype[name];
	WebGL2RenderingContext.prototype[name] = function (...args) {
		if (!stubbed) {
			real.apply(this, args);
		}
	};
}

// offCenter keeps an edge clear of pixels' centres, where a GPU that rounds to a sixteenth may put it on either side.
const offCenter = (x) => Math.abs(x % 1 - 0.5) < 1 / 16 ? x + 1 / 8 : x;

// Scene has the x, y and angle of each sprite, which goes round a small circle of its own.
class Scene {
	constructor({ workload, count }) {
		this.workload = workload;
		this.count = count;
		this.places = new Float64Array(3 * count);
		this.placeBytes = new Uint8Array(this.places.buffer);
		this.art = new ImageData(side, side);
		for (let i = 0; i < side * side; i++) {
			this.art.data.set([i % side < side / 2 ? 255 : 60, i < side * side / 2 ? 255 : 60, 128, 255], 4 * i);
		}
	}

	seek(frame) {
		const margin = 40, radius = 10;
		let seed = 1;
		const random = () => (seed = seed * 48271 % 2147483647) / 2147483647; // Park and Miller's
		for (let i = 0; i < this.count; i++) {
			const angle = 2 * Math.PI * random() + frame / 10;
			this.places[3 * i] = offCenter(margin + (width - 2 * margin) * random() + radius * Math.cos(angle));
			this.places[3 * i + 1] = offCenter(margin + (height - 2 * margin) * random() + radius * Math.sin(angle));
			this.places[3 * i + 2] = angle;
		}
	}
}

async function openPixi(scene, canvas) {
	const renderer = new PIXI.WebGLRenderer();
	await renderer.init({ canvas, width, height, antialias: false, background: "black" });
	const art = new OffscreenCanvas(side, side);
	art.getContext("2d").putImageData(scene.art, 0, 0);
	const texture = new PIXI.Texture({ source: new PIXI.ImageSource({ resource: art.transferToImageBitmap(), scaleMode: "nearest" }) });
	const particles = scene.workload === "particles";
	const stage = particles ? new PIXI.ParticleContainer({ texture }) : new PIXI.Container({ sortableChildren: scene.workload === "sorted" });
	const sprites = Array.from({ length: scene.count }, () => particles
		? stage.addParticle(new PIXI.Particle({ texture, anchorX: 0.5, anchorY: 1 }))
		: stage.addChild(new PIXI.Sprite({ texture, anchor: { x: 0.5, y: 1 } })));
	const at = scene.places;
	const push = {
		moved() {
			for (let i = 0; i < sprites.length; i++) {
				sprites[i].position.set(at[3 * i], at[3 * i + 1]);
			}
		},
		sorted() {
			for (let i = 0; i < sprites.length; i++) {
				sprites[i].position.set(at[3 * i], at[3 * i + 1]);
				sprites[i].zIndex = at[3 * i + 1];
			}
		},
		turned() {
			for (let i = 0; i < sprites.length; i++) {
				sprites[i].position.set(at[3 * i], at[3 * i + 1]);
				sprites[i].rotation = at[3 * i + 2];
			}
		},
		particles() {
			for (let i = 0; i < sprites.length; i++) {
				sprites[i].x = at[3 * i];
				sprites[i].y = at[3 * i + 1];
			}
		},
	}[scene.workload];
	return {
		prepare() {},
		draw() {
			push();
			renderer.render(stage);
		},
		close() { renderer.destroy(); },
	};
}

// Contender is one library on a canvas of its own.
class Contender {
	static async open(scene, openLibrary) {
		const contender = new Contender();
		const canvas = Object.assign(document.createElement("canvas"), { width, height });
		contender.library = await openLibrary(scene, canvas);
		contender.gl = canvas.getContext("webgl2");
		contender.scene = scene;
		contender.frame = 0;
		contender.times = [];
		return contender;
	}

	// draw returns the milliseconds that a frame took. It then waits, untimed, until the GPU's process has caught up.
	draw(frame) {
		this.scene.seek(frame);
		this.library.prepare(this.scene.placeBytes);
		const began = performance.now();
		this.library.draw();
		const took = performance.now() - began;
		this.gl.getError();
		return took;
	}

	// turn draws for about so many milliseconds, and returns the times of all frames but the first.
	async turn(duration) {
		const times = [];
		for (const began = performance.now(); times.length < 2 || performance.now() - began < duration;) {
			times.push(this.draw(this.frame++));
			await new Promise((resolve) => setTimeout(resolve));
		}
		return times.slice(1);
	}

	nanosecondsASprite() {
		this.times.sort((a, b) => a - b);
		return 1e6 * this.times[Math.floor(this.times.length / 2)] / this.scene.count;
	}

	picture(frame) {
		stubbed = false;
		this.draw(frame);
		stubbed = true;
		const copy = new OffscreenCanvas(width, height).getContext("2d");
		copy.drawImage(this.gl.canvas, 0, 0);
		return new Uint32Array(copy.getImageData(0, 0, width, height).data.buffer);
	}

	close() {
		this.library.close();
		this.gl.getExtension("WEBGL_lose_context")?.loseContext();
	}
}

// difference returns the pixels that differ, over those that sprites cover. It is 1 for empty pictures.
function difference(a, b) {
	const background = a[0];
	let differing = 0, covered = 0;
	for (let i = 0; i < a.length; i++) {
		differing += a[i] !== b[i];
		covered += a[i] !== background || b[i] !== background;
	}
	return covered === 0 ? 1 : differing / covered;
}

async function race(entry, duration) {
	const scene = new Scene(entry);
	const ours = await Contender.open(scene, openMultiplane), pixi = await Contender.open(scene, openPixi);
	for (const contender of [ours, pixi]) {
		contender.draw(contender.frame++);
		await contender.turn(duration / 2); // which lets the browser's compilers optimise
	}
	for (let i = 0; i < turns; i++) {
		for (const contender of [ours, pixi]) {
			contender.times.push(...await contender.turn(duration / turns));
		}
	}
	const next = Math.max(ours.frame, pixi.frame);
	const result = {
		...entry, multiplane: ours.nanosecondsASprite(), pixi: pixi.nanosecondsASprite(),
		difference: difference(ours.picture(next), pixi.picture(next)),
	};
	ours.close();
	pixi.close();
	return result;
}

const report = { browser: navigator.userAgent, results: [] };
try {
	report.pixi = PIXI.VERSION;
	const go = new Go();
	go.run((await WebAssembly.instantiateStreaming(fetch("player.wasm"), go.importObject)).instance);
	const { entries, milliseconds } = await (await fetch("plan.json")).json();
	for (const entry of entries) {
		report.results.push(await race(entry, milliseconds));
	}
} catch (error) {
	report.error = String(error);
}
await fetch("report", { method: "POST", body: JSON.stringify(report) });
document.body.textContent = "The contest is over.";
