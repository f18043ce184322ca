// Brings the page into line with its address, now and whenever that changes.

let filteredBy = null;

addressChanged.addEventListener("change", () => {
  const filters = String(withoutEpisode(address));
  if (filters !== filteredBy) {
    filteredBy = filters;
    showFilters();
    filterGrid();
  }
  showEpisode();
});

buildGrid();
watchFilters();
watchDialog();
addEventListener("popstate", readAddress);
readAddress();
if (activeFilters().length) revealEpisodes();
