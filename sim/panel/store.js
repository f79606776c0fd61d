// Keeping the game across a reload. No mark is stored: the machine makes them all again.

const STORE_KEY = `mastermind-marker ${DESIGN.name}`;
const STORE_VERSION = 1;
let lastStored = "";
let storeWorks = true;

function store(game) {
  const { machine, deal, rows } = game;
  if (machine.cycle < machine.horizon || machine.sample.racing) return;
  const text = JSON.stringify({
    version: STORE_VERSION,
    code: codeOf(machine.sample),
    madeExtended: deal.extended,
    byFriend: Boolean(deal.byFriend),
    givenUp: "givenUp" in deal,
    guesses: rows.map((row) => row.guess),
    extended: machine.inputs.extended,
    wheels: positionsOf(machine.inputs.wheels),
  });
  if (text !== lastStored) write((storage) => storage.setItem(STORE_KEY, (lastStored = text)));
}

function forget() {
  lastStored = "";
  write((storage) => storage.removeItem(STORE_KEY));
}

function write(action) {
  try {
    action(localStorage);
  } catch {
    storeWorks = false;
  }
}

/** The game in this text, or else in storage; null if there is none that this page understands. */
function stored(text) {
  const isCode = (limit) => (code) =>
    code.length === GAME.counters && code.every((n) => Number.isInteger(n) && n >= 0 && n < limit);
  try {
    const saved = JSON.parse(text ?? localStorage.getItem(STORE_KEY));
    const isSound = saved.version === STORE_VERSION
      && [saved.extended, saved.madeExtended].every((level) => level === 0 || (level === 1 && GAME.toggle))
      && isCode(GAME.colours + saved.madeExtended)(saved.code)
      && [saved.wheels, ...saved.guesses].every(isCode(DESIGN.positions));
    return isSound ? saved : null;
  } catch {
    return null;
  }
}

function restore(saved, clock, game) {
  clock.set({ extended: saved.madeExtended });
  clock.setCode(saved.code);
  game.deal.byFriend = saved.byFriend;
  for (const guess of saved.guesses.slice(0, DESIGN.guesses)) {
    clock.set({ wheels: contactsOf(guess) });
    clock.tap("mark");
  }
  if (saved.givenUp) game.giveUp();
  clock.set({ extended: saved.extended, wheels: contactsOf(saved.wheels) });
}
