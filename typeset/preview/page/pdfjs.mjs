// The parts of pdf.js that the preview uses. Its viewer expects its library to have been loaded first.
import { GlobalWorkerOptions } from "./pdf.min.mjs";

export { AnnotationEditorType, AnnotationMode, getDocument, PDFWorker, PixelsPerInch } from "./pdf.min.mjs";
export {
  EventBus, FindState, LinkTarget, PDFFindController, PDFLinkService, PDFViewer, RenderingStates,
} from "./pdf_viewer.mjs";

GlobalWorkerOptions.workerSrc = "pdf.worker.min.mjs";
