const realSetTimeout = setTimeout;

export const setImmediate = () => new Promise((resolve) => realSetTimeout(resolve, 0));
