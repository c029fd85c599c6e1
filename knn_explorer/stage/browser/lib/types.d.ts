type Child = Node | string;
type Texts = Record<string, string>;
/** An element's attributes. A function is a listener, under its event's name with "on" in front. */
type Attributes = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => unknown;
} & Record<string, string | number | boolean | CallableFunction>;
