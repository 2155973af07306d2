// Applies the changes that client/web/changes.py finds between two scenes.

/** Returns the new value, and leaves `old` as it is. @type {(old: any, changes: any) => any} */
export function changed(old, changes) {
	if (typeof changes !== "object" || Array.isArray(changes) || "type" in changes) return changes;
	const value = "#" in changes ? old.slice(0, changes["#"]) : { ...old };
	for (const key in changes) if (key !== "#") value[key] = changed(value[key], changes[key]);
	return value;
}
