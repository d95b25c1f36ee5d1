// Binds a script's names, and returns the function that writes its outcome as JSON. A record is a proxy whose every
// read and write goes to `host`, so the script holds no data of its own.
(host, scopeText) => {
  const { parse, stringify } = JSON;
  const proxies = new Map();
  const references = new WeakMap();

  const decode = (text) => parse(text, (_, value) => (value?.$model ? record(value) : value));
  const encode = (value) =>
    stringify(value, (_, part) => {
      if (typeof part === "number" && !Number.isFinite(part)) throw new RangeError(`${part} cannot be stored`);
      return part === undefined ? null : part;
    });

  function ask(op, details) {
    const reply = decode(host(encode({ op, ...details })));
    if (reply.error) throw new Error(reply.error);
    return reply.value;
  }

  function record(reference) {
    const key = `${reference.$model} ${reference.id} ${reference.view}`;
    if (proxies.has(key)) return proxies.get(key);
    const label = () => `${reference.$model}#${reference.id}`;
    const own = { toJSON: () => reference, toString: label, valueOf: label, then: undefined };
    const get = (_, field) => {
      if (typeof field === "symbol" || Object.hasOwn(own, field)) return own[field];
      const value = ask("get", { record: reference, field });
      // A collection is a copy, so a change to it in place would be lost.
      return Array.isArray(value) ? Object.freeze(value) : value;
    };
    const set = (_, field, value) => (ask("set", { record: reference, field, value }), true);
    const proxy = new Proxy({}, { get, set });
    proxies.set(key, proxy);
    references.set(proxy, reference);
    return proxy;
  }

  // For an object whose shape on a server is not known: `undefined` would send the run down a wrong path.
  function closed(name, known, other) {
    const has = Object.keys(known).map((key) => `\`${key}\``);
    const unknown = (key) => ask("unsupported", { what: `\`${name}.${key}\` is not known; it has ${has.join(", ")}` });
    return new Proxy(known, {
      get: (_, key) => (typeof key === "symbol" || key === "toJSON" || key in known ? known[key] : (other ?? unknown)(key)),
      set: () => ask("unsupported", { what: `\`${name}\` is read-only` }),
    });
  }

  const caller = (parent) =>
    parent && closed("parent", { ...parent, parent: caller(parent.parent) }, (field) => parent.self[field]);

  const scope = decode(scopeText);
  const shown = (value) => (typeof value === "object" && !references.has(value) ? stringify(value) : String(value));
  const format = (marker, text, values) =>
    String(text).replace(marker, (found, index) => {
      const known = index ? index in values : values.length > 0;
      return !known ? found : shown(index ? values[index] : values.shift());
    });
  const write = (level) => (text, ...values) => {
    const first = format(/\{()\}/g, shown(text), values);
    ask("log", { line: `${level}: ${[first, ...values.map(shown)].join(" ")}` });
  };
  const levels = ["trace", "debug", "info", "warn", "error"];
  globalThis.log = closed("log", Object.fromEntries(levels.map((level) => [level, write(level)])));
  globalThis.self = scope.self;
  globalThis.old = scope.old;

  const SystemDate = Date;
  globalThis.Date = new Proxy(SystemDate, {
    construct: (_, values) => (values.length > 0 ? new SystemDate(...values) : new SystemDate(scope.now)),
    apply: () => new SystemDate(scope.now).toString(),
    get: (_, key) => (key === "now" ? () => scope.now : SystemDate[key]),
  });

  if (scope.vars) {
    globalThis.vars = scope.vars;
    globalThis.parent = caller(scope.parent);
    globalThis.event = scope.event && closed("event", scope.event);
    globalThis.task = scope.task && closed("task", scope.task);
    globalThis._t = (key, ...values) => format(/\{(\d+)\}/g, key, values);
    for (const [name, constants] of Object.entries(scope.enums)) globalThis[name] ??= closed(name, constants);
  }
  if (scope.writes) {
    globalThis.save = (...records) => (ask("save", { records }), records[0] ?? scope.self);
    globalThis.fail = (...words) => ask("fail", { message: words.map(shown).join(": ") });
    for (const model of scope.models) {
      globalThis[model] ??= function (values) {
        return Object.assign(ask("create", { model }), values);
      };
    }
  }

  return (value) =>
    encode({ value: scope.writes ? null : scope.vars ? value : Boolean(value), vars: scope.vars ? globalThis.vars : {} });
};
