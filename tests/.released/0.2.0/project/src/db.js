exports.find = async (id) => ({ id, owner: id === 1 ? "ann" : "bo" });
exports.remove = async () => true;
