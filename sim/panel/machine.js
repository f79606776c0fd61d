// The design, running in the netlist engine's module, with a past that can be revisited.

const HEADER_BYTES = 16;
const SAMPLE = 1;
const ZERO = "0".charCodeAt();
const STATE_BYTES = DESIGN.ownBytes;
const INPUT_BYTES = Math.max(...Object.values(DESIGN.inputs).flat());
const OUTPUT_BYTES = Math.max(...Object.values(DESIGN.outputs).flat());
const CYCLES_BETWEEN_CHECKPOINTS = 100_000;
const MOST_CHECKPOINTS = 20_000; // Half an hour at 1 MHz.

/** Every probe at one cycle, by name. There may be hundreds, so each is decoded only if it is read. */
class Sample {
  #digits;

  constructor(digits) {
    this.#digits = digits;
  }

  static {
    for (const [name, [start, end]] of Object.entries(DESIGN.outputs)) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#digits.subarray(start, end).reduce((sum, bit) => 2 * sum + bit - ZERO, 0);
        },
      });
    }
  }
}

class Machine {
  #run;
  #memory;
  #checkpoints = []; // The flip-flops and inputs, at every change of input and now and then.

  /** The furthest cycle reached. Before it the machine is replaying, and follows recorded inputs. */
  horizon = 0;
  cycle = 0;
  inputs;
  sample;

  /** Called with the samples on each side of any new edge at which something may start or end. */
  onEdge = () => {};
  /** Called when anything later than the present cycle has been undone. */
  onFork = () => {};

  constructor(module, inputs) {
    const { exports } = new WebAssembly.Instance(module);
    this.#run = exports.run;
    this.#memory = new Uint8Array(exports.memory.buffer);
    this.set(inputs);
  }

  get earliest() {
    return this.#checkpoints[0].cycle;
  }

  /** Move some controls. In the past, that begins a different future. */
  set(changes) {
    while (this.#checkpoints.at(-1)?.cycle >= this.cycle) this.#checkpoints.pop();
    this.horizon = this.cycle;
    this.inputs = { ...this.inputs, ...changes };
    this.#edges(0);
    this.#remember();
    this.onFork();
  }

  /** Whether the wheels have stood in more than one way since a cycle. */
  wheelsMovedAfter(cycle) {
    const first = this.#checkpoints.findLastIndex((checkpoint) => checkpoint.cycle <= cycle);
    return this.#checkpoints.slice(first).some(({ inputs }) => inputs.wheels !== this.inputs.wheels);
  }

  /** Go forward or back to a cycle. */
  goTo(cycle) {
    const target = Math.max(cycle, this.earliest);
    if (this.cycle < this.horizon || target < this.cycle) this.#replay(Math.min(target, this.horizon));
    while (this.cycle < target) {
      // Only a control can start a marking, so idle cycles need no watching.
      const [before, checkpoint] = [this.sample, this.#checkpoints.at(-1).cycle];
      const watch = before.busy || this.cycle === checkpoint;
      const due = checkpoint + CYCLES_BETWEEN_CHECKPOINTS;
      this.#edges(watch ? 1 : Math.min(target, due) - this.cycle);
      this.horizon = this.cycle;
      if (this.cycle === due) this.#remember();
      if (watch) this.onEdge(before, this.sample);
    }
  }

  /** The sample that the next edge would give, with the controls as they are. */
  get next() {
    const [state, { cycle, sample }] = [this.#memory.slice(0, STATE_BYTES), this];
    this.#edges(1);
    const next = this.sample;
    this.#memory.set(state);
    Object.assign(this, { cycle, sample });
    return next;
  }

  /** The samples of the latest `count` cycles, or as many as there are, ending with this one. */
  trace(count) {
    const now = this.cycle;
    this.#replay(Math.max(now - count + 1, this.earliest));
    const samples = [this.sample];
    while (this.cycle < now) {
      this.#replay(this.cycle + 1);
      samples.push(this.sample);
    }
    return samples;
  }

  #replay(cycle) {
    const from = this.#checkpoints.findLast((checkpoint) => checkpoint.cycle <= cycle);
    if (cycle < this.cycle || from.cycle > this.cycle) {
      this.#memory.set(from.state);
      [this.cycle, this.inputs] = [from.cycle, from.inputs];
    }
    this.#edges(cycle - this.cycle);
  }

  #remember() {
    const state = this.#memory.slice(0, STATE_BYTES);
    this.#checkpoints.push({ cycle: this.cycle, inputs: this.inputs, state });
    if (this.#checkpoints.length > MOST_CHECKPOINTS) this.#checkpoints.shift();
  }

  /** Play a tape of one step; sim/engines/wasm.py describes it. */
  #edges(cycles) {
    const [memory, tape] = [this.#memory, STATE_BYTES];
    const out = tape + HEADER_BYTES + INPUT_BYTES;
    const words = new Uint32Array(memory.buffer);
    words.set([tape, out, 1, out]);
    words.set([cycles, SAMPLE], tape / 4);
    for (const [name, [start, end]] of Object.entries(DESIGN.inputs)) {
      for (let at = start; at < end; at++) {
        memory[tape + HEADER_BYTES + at] = ZERO + (Math.floor(this.inputs[name] / 2 ** (end - 1 - at)) % 2);
      }
    }
    this.#run();
    this.cycle += cycles;
    this.sample = new Sample(memory.slice(out, out + OUTPUT_BYTES));
  }
}
