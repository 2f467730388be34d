console.log("Open since 1984");
