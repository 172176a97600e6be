/** An engine on a thread of its own. In a browser it is a Web Worker. */
export interface Engine {
  /** Sends one line of the protocol, or several with newlines between them. */
  postMessage(line: string): void;
  /** Called with each line that the engine writes. */
  onmessage: ((event: { data: string }) => void) | null;
  /** Called if the engine cannot be loaded. */
  onerror: ((event: { message: string }) => void) | null;
  /** Ends the engine at once. The line `quit` ends it too. */
  terminate(): void;
}

/** Starts an engine. Lines may be sent at once. */
export function createEngine(): Engine;
