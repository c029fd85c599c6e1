// browser_code.py makes index.js, which holds every script in this folder by its name.

declare global {
  /** What a panel's script exports. */
  interface PanelScript {
    /** `keep` sets the panel's own state, which comes back as `view.panel.state`. */
    create(dispatch: Dispatch, keep: (state: object) => void): Piece<MapView>;
    isEmpty?(view: MapView): boolean;
    /** What it draws on the map, under the pin and above it. It may take the place of the pin's voters. */
    overlay?(view: MapView): { under?: Mark[]; over?: Mark[]; hidesVoters?: boolean };
    /** Returns its state after a press of the clicker. */
    advance?(view: MapView, by: number): object;
    /** Returns the chart that *Share* saves, and a note to go under it. */
    savedChart?(view: MapView, size: Size): { figure: Figure; note: string } | undefined;
  }
}

declare const scripts: Record<string, PanelScript>;
export default scripts;
