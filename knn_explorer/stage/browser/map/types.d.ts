/** A styled outline, repeated at some places or drawn once; loops on a grid; an image; or a label. */
interface Mark {
  outline?: Position[];
  loops?: Float32Array[];
  grid?: { origin: Position; step: Position };
  hatch?: string;
  image?: HTMLCanvasElement;
  box?: [number, number, number, number];
  text?: string;
  align?: "left" | "center" | "right";
  at?: Position[];
  size?: number;
  open?: boolean;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}
