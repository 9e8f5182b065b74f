// Plays a deal of Bid Euchre from JavaScript. The same file runs in a browser and under Node.

// `read` gives the bytes of a file in this folder, as a Uint8Array.
export async function loadBideuchre(pyodide, read) {
  const wheels = new TextDecoder().decode(await read("wheels.txt")).trim().split("\n");
  for (const wheel of wheels) {
    pyodide.unpackArchive(await read(`wheels/${wheel}`), "wheel");
  }
  return pyodide.pyimport("bideuchre");
}

export function playOneDeal(pyodide, bideuchre, print) {
  // Data crosses as JSON in both directions, so null and None, and objects and dicts, always match.
  const json = pyodide.pyimport("json");
  const toPython = (data) => json.loads(JSON.stringify(data));
  const toJs = (value) => JSON.parse(json.dumps(value.to_dict()));

  const bot = bideuchre.bots.HeuristicBot();
  let game = bideuchre.Game.callKwargs("ontario", { seed: 7, dealer: 3 }).apply("deal");
  const view = toJs(game.view(0));
  print(`Your hand: ${view.hand.join(" ")}`);

  // An action goes back as the object that the view listed.
  const action = view.legal_actions.find((legal) => legal.text === "bid 4 spades");
  game = game.apply.callKwargs(toPython(action), { seat: 0 });
  print(`Refused: ${toJs(game.check("bid 3 clubs")).message}`);

  while (!game.deal.is_over) {
    game = game.apply(bot.choose(game.view(game.to_act)));
  }
  const spectator = toJs(game.view(toPython(null)));
  print(spectator.score.reason);
  return spectator;
}
