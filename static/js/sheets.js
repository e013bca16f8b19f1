// A file dropped anywhere on the page goes straight to its preview.
const dropzone = document.querySelector(".dropzone");
if (dropzone) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dropzone.classList.add("ready");
  });
  document.addEventListener("dragleave", () => dropzone.classList.remove("ready"));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const first = new DataTransfer();
    first.items.add(event.dataTransfer.files[0]);
    dropzone.elements.file.files = first.files;
    dropzone.requestSubmit();
  });
}
