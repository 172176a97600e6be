// The script of a Web Worker that speaks the protocol. It runs as a classic worker and as a module.

{
  /** @param {URL} file */
  const read = async (file) => {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  };
  const started = import("./engine.js").then(({ startEngine }) =>
    startEngine({ read, say: (line) => postMessage(line), exit: () => close() }),
  );
  started.catch(reportError);
  onmessage = ({ data }) => started.then((send) => send(data));
}
