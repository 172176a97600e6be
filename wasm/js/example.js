import { createEngine } from "chaturaji";

const engine = createEngine();
engine.onmessage = ({ data }) => {
  console.log(data);
  if (data.startsWith("bestmove")) engine.terminate();
};
engine.postMessage("position startpos");
engine.postMessage("roll 3 5");
engine.postMessage("go movetime 500");
